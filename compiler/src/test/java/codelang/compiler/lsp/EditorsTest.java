package codelang.compiler.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import codelang.harness.Checkout;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The editors' files, in the editors themselves, installed as the manual says. */
class EditorsTest {
  private Workspace workspace;

  @BeforeEach
  void install(@TempDir Path home) throws IOException {
    workspace = new Workspace(home);
    for (String site : new String[] {".vim", ".local/share/nvim/site"}) {
      Path start = Files.createDirectories(home.resolve(site + "/pack/code/start"));
      Files.createSymbolicLink(start.resolve("code"), Checkout.BUILD.resolve("share/vim"));
    }
  }

  @Test
  void neovimEditsALinkedFileWithTheServer() throws IOException {
    try (InputStream script = EditorsTest.class.getResourceAsStream("neovim.lua")) {
      workspace.needs("nvim").write("session.lua", script.readAllBytes());
    }
    String main =
        """
        link "console" as term
        link "lib"
        | Says hello.
        Greet { who } => return Greeting { text = who }
        """;
    Workspace project =
        workspace.in("my app").write("main.code", main).write("lib.code", "| Lib.\n");
    Outcome session = project.exec("nvim", "--headless", "-n", "-c", "luafile ../session.lua");
    assertThat(session.succeeds().out())
        .isEqualTo(
            """
            diagnostic text undefined variable 'text'
            completion text
            hover Says hello.
            definition main.code 4
            """);
    assertThat(project.read("main.code")).isEqualTo(main.replace("Greet {", "Hail {"));
    assertThat(project.read("lib.code"))
        .isEqualTo(
            """
            | Lib.
            emit Hail { who = "😀" } to base get { txet }
            emit Print { value = "😀" + txet } to term
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"vim", "nvim"})
  void typingIndentsColoursAndGivesSymbols(String editor) {
    String script =
        """
        edit main.code
        call feedkeys("iSum { xs \\\\in Array } =>\\rloop i, x over xs\\rif x != 1, continue\\r", 't')
        call feedkeys("if x >= 2  | a <= b, c\\rreturn Sum {\\rs = \\"$x != y\\"\\r}\\e", 'tx')
        write
        let places = [[1, 1], [1, 7], [2, 5], [4, 26], [6, 22], [6, 26]]
        call writefile(map(places, 'synIDattr(synID(v:val[0], v:val[1], 1), "name")'), 'colours')

        edit untidy.code
        let $JAVA_TOOL_OPTIONS = '-Dmakes.java.print=a.notice'
        CodeFormat
        unlet $JAVA_TOOL_OPTIONS
        write
        call setline(1, 'a = (')
        call writefile(split(execute('CodeFormat'), "\\n"), 'refusal')
        write broken.code
        silent make broken.code
        call writefile(map(getqflist(), 'bufname(v:val.bufnr) . ":" . v:val.lnum'), 'errors')
        qall!
        """;
    workspace
        .needs(editor)
        .write("untidy.code", "a=1\n\n\nb=a<=2\n")
        .write(
            "vimrc", "set nocompatible\nfiletype plugin indent on\nsyntax on\nlet g:code_lsp = 0\n")
        .write("script.vim", script)
        .exec(
            editor,
            editor.equals("vim") ? "--not-a-term" : "--headless",
            "-n",
            "-u",
            "vimrc",
            "-S",
            "script.vim")
        .succeeds();
    assertThat(workspace.read("main.code"))
        .isEqualTo(
            """
            Sum { xs ∈ Array } =>
                loop i, x over xs
                    if x ≠ 1, continue
                    if x ≥ 2  | a <= b, c
                        return Sum {
                            s = "$x != y"
                        }
            """);
    assertThat(workspace.read("colours").lines())
        .containsExactly(
            "codeHandler", "", "codeRepeat", "codeComment", "codeSplice", "codeString");
    assertThat(workspace.read("untidy.code")).isEqualTo("a = 1\n\nb = a ≤ 2\n");
    assertThat(workspace.read("refusal")).startsWith("error: ");
    assertThat(workspace.read("broken.code")).isEqualTo("a = (\n\nb = a ≤ 2\n");
    assertThat(workspace.read("errors")).startsWith("broken.code:3\n");
  }

  @Test
  void theExtensionPassesItsOwnTests() {
    Path extension = Checkout.ROOT.resolve("editors/vscode");
    assumeTrue(Files.isDirectory(extension.resolve("node_modules")), "npm is not installed");
    Outcome tests = workspace.needs("npm").exec("npm", "--prefix", extension.toString(), "test");
    assertThat(tests.succeeds().out()).containsPattern("pass [1-9]");
  }
}
