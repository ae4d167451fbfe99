package codelang.oracle;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import codelang.compiler.resolve.Program;
import codelang.harness.Samples;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the judge of the differential tests to the conformance cases. */
final class InterpreterTest {
  private static final Set<String> FOLDERS =
      Set.of("language", "optimiser", "regressions", "edition-1");

  /** It reads the clock, which generated programs never do. */
  private static final Set<String> NOT_MODELLED = Set.of("core_particles.code");

  /** Some cases nest a value hundreds of thousands deep. */
  private static final long STACK_BYTES = 1L << 30;

  static Stream<Path> cases() throws IOException {
    return Samples.conformance().stream()
        .filter(file -> FOLDERS.contains(file.getParent().getFileName().toString()))
        .filter(file -> !file.getFileName().toString().startsWith("refused_"))
        .filter(file -> !NOT_MODELLED.contains(file.getFileName().toString()));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void passes(Path file) throws Exception {
    Program program = Sources.load(file);
    var run = new FutureTask<>(() -> Interpreter.run(program, Map.of(), Map.of(), Long.MAX_VALUE));
    new Thread(null, run, "interpreter", STACK_BYTES).start();
    Outcome outcome = run.get();

    assertThat(outcome.failure().stream().toList()).isEqualTo(expected(program, "| fails: "));
    assertThat(outcome.output())
        .isEqualTo(
            expected(program, "| out: ").stream().map(line -> line + "\n").collect(joining()));
  }

  private static List<String> expected(Program program, String marker) {
    return program
        .files()
        .get(0)
        .text()
        .lines()
        .filter(line -> line.startsWith(marker))
        .map(line -> line.substring(marker.length()))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "loop, continue",
        "a = [1]\nloop _ over [1, 2, 3, 4, 5]\n loop _ over [1, 2, 3, 4, 5], a = [a, a]",
        "link \"math\" as m\nemit Random to m",
        "link \"timer\" as t\nemit Delay { ms = 0, then = Tick } to t\nraces = true",
        "link \"math\" as m\nlink \"console\" as c\nemit Sqrt to m get r\nemit Print { value = r.message } to c"
      })
  void givesNoVerdictWhereItCannotKnow(String source, @TempDir Path directory) {
    Program program =
        Sources.load(new Workspace(directory).write("main.code", source).path("main.code"));
    assertThatExceptionOfType(NoVerdict.class)
        .isThrownBy(() -> Interpreter.run(program, Map.of(), Map.of(), 10_000));
  }
}
