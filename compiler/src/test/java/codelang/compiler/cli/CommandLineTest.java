package codelang.compiler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Checkout;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Usage, help, and the commands that build nothing. */
final class CommandLineTest {
  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--version", "-v", "version"})
  void version(String word) {
    assertThat(ws.code(word).succeeds().out())
        .matches("Code v2\\.14\\.0 \\(codelang \\d+\\.\\d+\\.\\d+\\)\n");
    assertThat(ws.with("CODE_COMPAT_VERSION", "2.26.1").code(word).out())
        .startsWith("Code v2.26.1 (");
    ws.with("CODE_COMPAT_VERSION", "../2").code(word).failsWith("CODE_COMPAT_VERSION");
  }

  @Test
  void helpGoesToStandardOutputOnlyWhenAskedFor() {
    String help = ws.code("help").succeeds().out();
    assertThat(help).contains("build", "run", "test");
    ws.code("--help").prints(help);
    ws.code("-h").prints(help);
    assertThat(ws.code()).isEqualTo(new Outcome(1, "", help));
  }

  @Test
  void everyCommandIsInTheHelpTheManualPageTheCompletionAndTheDocs() throws IOException {
    String manual = ws.code("help", "--man").succeeds().out();
    String completion = ws.code("completion").succeeds().out();
    String docs = Files.readString(Checkout.ROOT.resolve("docs/cli.md"));
    List<String> commands =
        Pattern.compile("(?m)^  ([a-z]+) ")
            .matcher(ws.code("help").out())
            .results()
            .map(it -> it.group(1))
            .toList();
    assertThat(commands).contains("build", "format", "version");
    for (String command : commands) {
      String help = ws.code("help", command).succeeds().out();
      ws.code(command, "--nonsense", "-h").prints(help);
      assertThat(manual).contains("code " + command);
      assertThat(completion).contains("_picocli_code_" + command);
      assertThat(docs).contains("code " + command);
    }
    assertThat(docs)
        .contains(
            Pattern.compile("--[a-z]+")
                .matcher(ws.code("help", "build").out())
                .results()
                .map(it -> it.group())
                .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          frob | unknown command 'frob' — run `code --help`
          help frob | unknown command 'frob' — run `code --help`
          biuld | unknown command 'biuld' — run `code --help`; did you mean `code build`?
          a.code | unknown command 'a.code' — run `code --help`; did you mean `code run a.code`?
          build nowhere | no such file or directory: 'nowhere'
          build | no main.code in '.'
          build a.code b.code | unknown argument 'b.code'
          build --frob | unknown argument '--frob'
          build a.code -t frob | unknown target 'frob' — choose exe, shared, static, wasm or c
          build a.code --emit asm | --emit takes ir or c
          build a.code --header a.h | --header is for a library
          build a.code --prefix a | --prefix is for a library
          build a.code -t wasm --prefix a | --prefix is for a library
          build a.code --emit c --depfile a.d | --depfile needs a file to describe
          build a.code --link both | error: --link must be 'static' or 'dynamic'
          build a.code -o | Missing required parameter for option '--output'
          test | no tests/ directory here
          test -j 0 | -j must be more than 0
          cache frob | unknown argument 'frob'
          config | choose --cflags, --libs or --makefile
          completion --name a;b | --name takes letters
          """)
  void aMistakeIsOneLine(String line, String message) {
    Outcome outcome = ws.write("a.code", "").code(line.split(" ", -1)).failsWith(message);
    assertThat(outcome.err()).startsWith(message).hasLineCount(1);
    assertThat(outcome.out()).isEmpty();
  }

  @Test
  void initWritesAllOrNothing() {
    assertThat(ws.code("init", "demo").succeeds().out())
        .startsWith(
            "created demo/main.code\ncreated demo/.code/lock.json\ncreated demo/.gitignore\n");
    ws.code("format", "--check", "demo").prints("");
    ws.launch("run", "demo").prints("Hello, world!\n");
    assertThat(ws.code("init", "--", "-x").succeeds().out()).endsWith("code run ./-x\n");

    ws.write(".gitignore", "mine")
        .code("init")
        .failsWith("'.gitignore' already exists — leaving it alone");
    assertThat(ws.path("main.code")).doesNotExist();
    assertThat(ws.read(".gitignore")).isEqualTo("mine");
  }

  @Test
  void completionOffersOptionsUnderAnyName() {
    ws.needs("bash").write("script", ws.code("completion", "--name", "codec").succeeds().out());
    String ask =
        "COMP_LINE='codec build --dep'; COMP_WORDS=($COMP_LINE); COMP_CWORD=2; _complete_codec 2>/dev/null";
    ws.exec("bash", "-c", ". ./script; " + ask + "; echo $COMPREPLY").prints("--depfile\n");
  }

  @Test
  void theManualPageIsWellFormed() {
    ws.needs("man").write("code.1", ws.code("help", "--man").out());
    Outcome page = ws.exec("man", "--warnings", "-l", "code.1").succeeds();
    assertThat(page.err()).isEmpty();
    assertThat(page.out()).contains("--depfile <path>", "--name <name>", "Delete every entry.");
  }
}
