package codelang.compiler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a build reports what the checks find. */
class WarningsTest {
  private Workspace workspace;

  @BeforeEach
  void makeWorkspace(@TempDir Path directory) {
    workspace = new Workspace(directory);
  }

  @Test
  void aBuildWarnsOfEachKindAndSucceeds() {
    workspace.write(
        "main.code",
        """
        link "console" as term
        total = 1
        totl = total
        emit Pritn { value = 1 } to term
        emit Print { valeu = 2, value = total } to term get printed
        assert printed ∉ Exeption
        """);
    Outcome build = workspace.code("build", "-o", "program").succeeds();

    assertThat(build.err().lines().filter(line -> line.matches("(warning|help): .*")))
        .containsExactly(
            "warning: 'totl' is assigned but never read",
            "help: did you mean 'total'?",
            "warning: console has no handler for 'Pritn'",
            "help: did you mean 'Print'?",
            "warning: 'Print' does not read the field 'valeu'",
            "help: did you mean 'value'?",
            "warning: 'Exeption' is not a known class",
            "help: did you mean 'Exception'?");
    workspace.exec("./program").prints("1\n");
  }

  @Test
  void anAnnouncementIsQuietInABuildButASlipIsNot() {
    workspace.write(
        "main.code",
        """
        link "console" as term
        Greet => return Done
        emit HasBeenBorn { name = "demo" } to this
        emit Gret to this
        emit Print { value = 1 } to this
        emit Question to this get answer
        emit Rumour to term
        """);
    assertThat(workspace.code("build", "--emit", "ir").succeeds().err())
        .contains("'Gret'", "'Print'", "'Question'", "'Rumour'")
        .doesNotContain("HasBeenBorn");
    assertThat(workspace.code("check").out()).contains("HasBeenBorn");
  }

  @Test
  void onlyAStrictBuildObjectsToAChangeOfType() {
    workspace.write("main.code", "n = 1\nn = \"one\"\n");

    Outcome strict = workspace.code("build", "--strict", "-o", "program");
    assertThat(strict).isEqualTo(new Outcome(1, "", workspace.code("check").out()));
    assertThat(workspace.path("program")).doesNotExist();

    workspace.code("build", "-o", "program").prints("");
  }

  @Test
  void aWarningDoesNotStopAStrictBuild() {
    workspace.write("main.code", "total = 1\ntotl = total\n");
    assertThat(workspace.code("build", "--strict", "-o", "program").succeeds().err())
        .startsWith("warning: 'totl'");
  }
}
