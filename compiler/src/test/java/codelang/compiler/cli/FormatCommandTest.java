package codelang.compiler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatCommandTest {
  private Workspace workspace;

  @BeforeEach
  void writeFiles(@TempDir Path directory) {
    workspace =
        new Workspace(directory)
            .write("src/b.code", "b=2")
            .write("src/deep/a.code", "a=1")
            .write("src/neat.code", "c = 3\n")
            .write("src/notes.txt", "d=4");
  }

  @Test
  void rewritesTheFilesThatDifferAndThenSaysNothing() {
    workspace.code("format", "src").prints("formatted 2 file(s)\n");
    assertThat(workspace.read("src/deep/a.code")).isEqualTo("a = 1\n");
    assertThat(workspace.read("src/notes.txt")).isEqualTo("d=4");
    assertThat(workspace.path("src").toFile().list())
        .containsExactlyInAnyOrder("b.code", "deep", "neat.code", "notes.txt");
    workspace.code("format", "src").prints("");
    workspace.code("format", "--check", "src").prints("");
  }

  @Test
  void checkWritesNothing() {
    String report =
        """
        would reformat src/b.code
        would reformat src/deep/a.code
        would reformat src/notes.txt
        3 file(s) need formatting
        """;
    assertThat(workspace.code("format", "src/notes.txt", "src", "src/b.code", "--check"))
        .isEqualTo(new Outcome(1, "", report));
    assertThat(workspace.read("src/b.code")).isEqualTo("b=2");
  }

  @Test
  void skipsAFileThatDoesNotParseAndGoesOn() {
    workspace.write("src/a.code", "ok=1<=2\nx=1%2");
    assertThat(workspace.code("format", "src"))
        .isEqualTo(
            new Outcome(
                1,
                "formatted 2 file(s)\n",
                "skipped src/a.code (line 2: unexpected character '%')\n"));
    assertThat(workspace.read("src/a.code")).isEqualTo("ok=1<=2\nx=1%2");
  }

  @Test
  void resolvesNeitherLinksNorNames() {
    workspace
        .write("main.code", "link \"nowhere\"\nx=unknown\n")
        .code("format", "main.code")
        .succeeds();
    assertThat(workspace.read("main.code")).endsWith("x = unknown\n");
  }

  @Test
  void keepsPermissionsAndSymbolicLinks() throws IOException {
    var permissions = PosixFilePermissions.fromString("rwxr-x---");
    Path file = Files.setPosixFilePermissions(workspace.path("src/b.code"), permissions);
    Path link = Files.createSymbolicLink(workspace.path("link.code"), file);

    workspace.code("format", "link.code").prints("formatted 1 file(s)\n");
    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("b = 2");
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(permissions);
  }

  @Test
  void aDashIsStandardInput() {
    workspace.feed("é=[1,\r\n2]", "code", "format", "-").prints("é = [1\n    2]\n");
    assertThat(workspace.feed("a=1", "code", "format", "--check", "-"))
        .isEqualTo(new Outcome(1, "", "would reformat <stdin>\n"));
    Outcome refused = workspace.feed("a=1%2", "code", "format", "-");
    refused.failsWith("<stdin>:1:4");
    assertThat(refused.out()).isEmpty();
    workspace.code("format", "-", "src").failsWith("together with other paths");
  }

  @Test
  void needsPathsThatExist() {
    workspace.code("format").failsWith("<path>");
    workspace.code("format", "src", "gone").failsWith("no such file or directory: 'gone'");
    assertThat(workspace.read("src/b.code")).isEqualTo("b=2");
  }
}
