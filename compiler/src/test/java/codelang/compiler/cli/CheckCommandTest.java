package codelang.compiler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.driver.Environment;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  private static final String MISSPELT =
      """
      Greet { name } => return Done
      Start =>
          emit Greet {
              nmae = "Zoë"
          } to this
      """;

  private Workspace workspace;

  @BeforeEach
  void makeWorkspace(@TempDir Path directory) {
    workspace = new Workspace(directory);
  }

  @Test
  void aCleanProgramHasAnEmptyListAndIsNotRun() {
    workspace.write("main.code", "assert false\n");
    workspace.code("check").prints("{\n  \"schema_version\": 1,\n  \"diagnostics\": []\n}\n");
  }

  @Test
  void printsEveryKeyInOrder() {
    String json =
        """
        {
          "schema_version": 1,
          "diagnostics": [
            {
              "code": "unknown-field",
              "severity": "error",
              "message": "'Greet' does not read the field 'nmae'",
              "location": {
                "file": "app/main.code",
                "line": 3,
                "column": 5,
                "end_line": 5,
                "end_column": 14
              },
              "handler": "Start",
              "particle": "Greet",
              "target": "this",
              "field": "nmae",
              "expected": "name",
              "actual": null,
              "suggestion": "name"
            }
          ]
        }
        """;
    assertThat(workspace.write("app/main.code", MISSPELT).code("check", "app"))
        .isEqualTo(new Outcome(1, json, ""));
  }

  @Test
  void aPathThatNamesNoProgramIsTheOnlyDiagnostic() {
    Outcome missing = workspace.code("check", "gone.code");
    assertThat(missing.status()).isEqualTo(1);
    assertThat(missing.out())
        .containsOnlyOnce("\"code\"")
        .contains("input-error", "no such file or directory: 'gone.code'", "\"location\": null");
  }

  @Test
  void eachRefusalIsADiagnosticWithItsPlace() {
    workspace
        .write("main.code", "link \"lib\"\ntotal = 1\na = totl\n")
        .write("lib.code", "c = d\n");
    Outcome refused = workspace.code("check");
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.out())
        .containsSubsequence(
            "load-error",
            "\"undefined variable 'totl'\\nhelp: did you mean 'total'?\"",
            "\"file\": \"main.code\"",
            "\"line\": 3",
            "\"column\": 5",
            "\"end_column\": 9",
            "load-error",
            "\"undefined variable 'd'\"",
            "\"file\": \"lib.code\"",
            "\"line\": 1");
  }

  @Test
  void aTerminalGetsOrdinaryDiagnostics() {
    String text =
        """
        error: 'Greet' does not read the field 'nmae'
         --> main.code:4:9
          |
        4 |         nmae = "Zoë"
          |         ^
        help: did you mean 'name'?
        """;
    workspace.write("main.code", MISSPELT);
    assertThat(onTerminal(Map.of("NO_COLOR", "1"), "check")).isEqualTo(new Outcome(1, "", text));
    assertThat(onTerminal(Map.of(), "check").err()).startsWith("\033[1;31merror:\033[0m");
    assertThat(onTerminal(Map.of(), "check", "--json")).isEqualTo(workspace.code("check"));
  }

  private Outcome onTerminal(Map<String, String> variables, String... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    var session =
        new Session(
            new Environment(workspace.path(""), variables),
            InProcessCommand.INSTALLATION,
            null,
            null,
            InputStream.nullInputStream(),
            new PrintWriter(out),
            true,
            new PrintWriter(err),
            true);
    return new Outcome(Main.run(session, List.of(arguments)), out.toString(), err.toString());
  }
}
