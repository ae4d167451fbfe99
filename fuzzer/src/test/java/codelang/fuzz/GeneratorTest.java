package codelang.fuzz;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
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
  void batchesVaryInWhatTheyLinkAndHowTheyKeepState() {
    var fuzzer = new Fuzzer(new Workspace(directory), Deadline.USUAL);
    String sources =
        LongStream.range(0, 50)
            .mapToObj(fuzzer::generate)
            .flatMap(List::stream)
            .map(Batch::source)
            .collect(joining());
    List<String> features =
        List.of(
            "--- shared\\.code",
            "--- static\\.code",
            "emit Scan\\w+ .* to library",
            "link \"library\\.so\" as opened",
            "link \"part\\w+\" as ",
            " to base",
            "export let ",
            "emit Push .* to pusher",
            "emit Delay .* to timer",
            "unlink m",
            "Trace \\{",
            "emit Delete ",
            "loop\\n +(v\\w+) = (v\\w+)\\.f\\w+\\n +if \\1 = null, break\\n +\\2 = \\1\\n",
            "if (i\\w+) [=≥] 1\\n +(v\\w+) = \\{ f.*\\n +if \\1 [=≥] 2\\n +\\2 = .*\\n +if \\2 [=≠] null",
            "emit Nest\\w+ .* to this",
            "emit Edit\\w+ .* to this",
            "(v\\w+) = \\1\\[length - \\d, length\\) \\+ \\[v\\w+\\]",
            "(v\\w+)\\[\\1\\[v\\w+\\]\\.f\\w+\\]\\.f\\w+ \\+= ",
            "emit Slice .*end = -",
            "emit Sort .*by = ",
            "if \\S+\\]\\.f\\w+\\.f\\w+ = \"t\\d\"",
            "\\[\"k\\$\\w+\"\\]\\.f\\w+\\[.*\\]\\.f\\w+ \\+= ");
    assertThat(features).allMatch(feature -> Pattern.compile(feature).matcher(sources).find());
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
