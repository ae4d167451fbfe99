package codelang.compiler.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.testing.Outcome;
import codelang.compiler.testing.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which failures a compiled program reports, and where it says they are. */
final class FailureReportsTest {
  private static final String PROGRAM =
      """
      Invert { n } => return Inverse { value = 1 / n }
      Check { n } => assert n = 1
      Relay { n } =>
          emit Check { n = n } to this get checked
          if checked ∈ Exception, return checked
      Refuse => return Exception { source = "core", message = "mine", innerException = null }
      loop n over [0, 1, 0]
          emit Invert { n = n } to this
          emit Relay { n = n } to this
          emit Refuse to this
      emit Invert { n = "x" } to this get taken
      assert taken.source = "app"
      """;

  @ParameterizedTest
  @ValueSource(strings = {"--release", "--debug"})
  void aDroppedFailureWarnsOnceAndTracingShowsThemAll(String mode, @TempDir Path directory) {
    Workspace workspace = new Workspace(directory).build(PROGRAM, mode);
    Outcome plain = workspace.exec("./program").failsWith("left:  \"core\"", "right: \"app\"");
    assertThat(linesReported(plain)).containsExactly("1", "2", "12");
    assertThat(plain.err()).startsWith("warning: division by zero\n");
    assertThat(plain.err().contains("left:  0")).isEqualTo(mode.equals("--debug"));

    Outcome traced = workspace.with("CODE_TRACE", "1").exec("./program");
    assertThat(linesReported(traced)).containsExactly("1", "2", "1", "2", "1", "12");
  }

  private static List<String> linesReported(Outcome outcome) {
    return outcome
        .err()
        .lines()
        .filter(line -> line.contains("--> main.code:"))
        .map(line -> line.split(":", -1)[1])
        .toList();
  }
}
