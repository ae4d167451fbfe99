package codelang.compiler.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A file as an editor saves it means what the clean one does, or the message names the cause. */
class SavedFilesTest {
  private static final String CLEAN =
      """
      Greet { name } =>
          return Said { text = "¡hola $name!" }

      emit Gret { name = "José" } to this
      """;

  @TempDir Path directory;

  static List<String> harmless() {
    return List.of(
        "\uFEFF" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('\n', '\r'),
        CLEAN.replace('\n', '\r') + "\n",
        CLEAN.replace("\n", " \t\n"),
        CLEAN.stripTrailing(),
        CLEAN + "\n\n  \n",
        CLEAN.replace(' ', '\u00A0').replace("hola\u00A0", "hola "));
  }

  @ParameterizedTest
  @MethodSource("harmless")
  void changesNeitherPositionsNorLayout(String saved) {
    Outcome clean = new Workspace(directory).in("clean").write("main.code", CLEAN).code("check");
    Workspace workspace = new Workspace(directory).in("saved").write("main.code", saved);

    assertThat(clean.out()).contains("\"line\": 4", "\"end_column\": 36");
    assertThat(workspace.code("check")).isEqualTo(clean);
    workspace.code("format", "main.code").succeeds();
    assertThat(workspace.read("main.code")).isEqualTo(CLEAN);
  }

  @Test
  void namesUtf16() {
    var workspace = new Workspace(directory);
    workspace.write("main.code", CLEAN.getBytes(UTF_16)).code("handlers").failsWith("UTF-16");
    workspace.write("main.code", "n = 1\n".getBytes(UTF_16LE)).code("handlers").failsWith("UTF-16");
  }

  @Test
  void namesLatin1AndItsPlace() {
    new Workspace(directory)
        .write("main.code", CLEAN.getBytes(ISO_8859_1))
        .code("handlers")
        .failsWith("not valid UTF-8", "main.code:2:27", "Latin-1");
  }

  @Test
  void namesTheLinkedFileThatIsNotUtf8() {
    new Workspace(directory)
        .write("main.code", "link \"other\"\n")
        .write("other.code", CLEAN.getBytes(ISO_8859_1))
        .code("handlers")
        .failsWith("not valid UTF-8", "other.code:2:27");
  }

  @Test
  void namesTabsCurlyQuotesAndLoneCarriageReturns() {
    refusal(CLEAN.replace("    ", "\t")).failsWith("a tab cannot indent", "main.code:2:1");
    refusal(CLEAN.replace("\"José\"", "“José”")).failsWith("curly quote", "main.code:4:20");
    refusal("a = 1\rb = 2\nc = 3\n").failsWith("this line has a lone CR");
  }

  @Test
  void aCommentEndsWithItsLineOrElseIsWarnedOf() {
    var workspace = new Workspace(directory);
    workspace
        .run("| Totals.\rassert \"a\rb\" = \"a\\nb\"\rassert false\r", "--debug")
        .failsWith("main.code:4:1");
    workspace.write("main.code", "| Totals.\rassert false\nx = 1\n");
    assertThat(workspace.code("check").succeeds().out()).contains("line-ends", "lone CR");
  }

  private Outcome refusal(String text) {
    return new Workspace(directory).write("main.code", text).code("handlers");
  }
}
