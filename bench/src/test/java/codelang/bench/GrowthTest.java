package codelang.bench;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Checkout;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The growth suite's programs give right results, and its verdicts follow from their times. */
final class GrowthTest {
  private static final Path GROWTH = Checkout.ROOT.resolve("bench/workloads/growth");

  /** Every place with everything between, the operations taking turns. */
  private static List<Idiom> sample() {
    Operation[] operations = Operation.values();
    var idioms = new ArrayList<Idiom>();
    for (Idiom.Place place : Idiom.Place.values()) {
      for (Idiom.Between between : Idiom.Between.values()) {
        idioms.add(new Idiom(operations[idioms.size() % operations.length], place, between));
      }
    }
    return idioms;
  }

  static List<Named<GrowthProgram>> programs() throws IOException {
    var programs = new ArrayList<>(GrowthProgram.written(GROWTH));
    programs.add(GrowthProgram.inHandlers("sample", sample()));
    programs.add(GrowthProgram.traced("sample_traced", sample()));
    return programs.stream().map(program -> Named.of(program.name(), program)).toList();
  }

  @ParameterizedTest
  @MethodSource("programs")
  void eachIdiomPassesItsOwnCheckAtBothSizes(GrowthProgram program, @TempDir Path directory)
      throws IOException {
    var workspace = new Workspace(directory).with("N", "6");
    String source = program.save(GROWTH, directory).toString();
    workspace.code("build", "--debug", source, "-o", "program").prints("");
    assertThat(program.idioms()).isNotEmpty().doesNotHaveDuplicates();
    for (String idiom : program.idioms()) {
      String rounds = workspace.with("IDIOM", idiom).exec("./program").succeeds().out();
      assertThat(rounds).as(idiom).matches("(6 [0-9.]+\n){4}(60 [0-9.]+\n){1,4}");
    }
  }

  @Test
  void theQuickestRoundOfEachSizeCounts() {
    assertThat(Growth.Times.parse("idiom", 20, "20 3\n20 0.5\n200 7.25\n200 90\n"))
        .isEqualTo(new Growth.Times("idiom", 20, 0.5, 7.25));
  }

  @ParameterizedTest
  @CsvSource({
    "4, 40, false, false", // Linear, with dear steps.
    "0.01, 0.4, true, false", // Cheap steps that have left the cache.
    "3, 55, true, false", // A copy beside a fixed cost.
    "4, 400, false, true"
  })
  void verdicts(double small, double large, boolean doubtful, boolean quadratic) {
    var times = new Growth.Times("idiom", 2000, small, large);
    assertThat(times.isDoubtful()).isEqualTo(doubtful);
    assertThat(times.isQuadratic()).isEqualTo(quadratic);
  }
}
