package codelang.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.testing.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A fuzzer that finds nothing is only worth something if its programs really do things. */
final class GeneratorTest {
  @TempDir Path directory;

  private Batch batch(long seed, int size) {
    return Batch.generate(
        new Dice(seed), Setting.PLAIN, size, new Reference(new Workspace(directory)));
  }

  @Test
  void theSeedDecidesTheBatch() {
    assertThat(batch(7, 5)).isEqualTo(batch(7, 5));
    assertThat(batch(7, 5).source()).isNotEqualTo(batch(8, 5).source());
  }

  @Test
  void programsRunMostOfTheirStatementsAndLoop() {
    Batch batch = batch(1, 100);
    assertThat(batch.reached()).isGreaterThan(batch.statements() * 85 / 100);
    assertThat(batch.steps()).isGreaterThan(4L * batch.statements());
  }

  @Test
  void programsReachTheEdges() {
    Batch batch = batch(1, 400);
    var program = new Reference(new Workspace(directory)).load(batch.source());
    assertThat(program.run(0).output())
        .contains(
            "NaN",
            "inf",
            "🐟",
            "214748364",
            "900719925474099",
            "cannot apply",
            "already running 64 times")
        .containsPattern("-0[ ,\\]}]");
  }

  @Test
  void aProgramThatFailsAtTheTopLevelHasARunOfItsOwn() {
    Batch batch = batch(1, 400);
    var program = new Reference(new Workspace(directory)).load(batch.source());
    assertThat(batch.cases()).hasSizeGreaterThan(1);
    for (int chosen : batch.cases()) {
      assertThat(program.run(chosen).failure().isPresent()).isEqualTo(chosen != 0);
    }
  }
}
