package codelang.compiler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Programs;
import codelang.harness.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class TestCommandTest {
  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory);
  }

  @Test
  void reportsEachFileInOrder() {
    ws.write("tests/a.code", Programs.saying("unseen"))
        .write("tests/deep/b.code", "x = 1\nassert x > 0 and false\n")
        .write("tests/fail_refused.code", "x = \n")
        .write("tests/fail_run.code", "assert false\n")
        .write("tests/fail_not.code", "")
        .write("tests/notes.txt", "not a test")
        .write(
            "tests/out.code",
            Programs.saying("said") + "link \"process\" as p\nemit Exit { code = 3 } to p\n")
        .write("tests/silent.code", "link \"process\" as p\nemit Exit { code = 3 } to p\n");
    String report =
        """
        ok    tests/a.code
        FAIL  tests/deep/b.code
              error: assertion failed
               --> tests/deep/b.code:2:1
                |
              2 | assert x > 0 and false
                | ^
        FAIL  tests/fail_not.code
              ran to the end, but `fail_` says it should not have
        ok    tests/fail_refused.code
        ok    tests/fail_run.code
        FAIL  tests/out.code
              said
        FAIL  tests/silent.code
              no output (exit status: 3)

        3 passed, 4 failed
        """;
    assertThat(ws.code("test", "-j", "3")).isEqualTo(new Outcome(1, report, ""));
  }

  @Test
  void anotherUnexaminedFailureIsShownUnderAnOk() {
    ws.write("named.txt", "Check => x = 1 / 0\nemit Check to this\n");
    assertThat(ws.code("test", "named.txt").succeeds().out())
        .startsWith("ok    named.txt\n      warning: division by zero")
        .contains("named.txt:1:14", "named.txt:2:1", "help: ")
        .endsWith("\n\n1 passed, 0 failed\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--debug", "-r"})
  void anAssertInAHandlerFailsTheFileUnlessItsAnswerIsExamined(String mode) {
    String handler = "Check { n } => assert n + 1 = 3\n";
    String passedOn = "Relay =>\n    emit Check { n = 1 } to this get r\n    return r\n";
    ws.write("tests/dropped.code", handler + "emit Check { n = 1 } to this\n")
        .write("tests/examined.code", handler + passedOn + "emit Relay to this get { message }\n")
        .write("tests/ignored.code", handler + passedOn + "emit Relay to this get _\n")
        .write("tests/operand.code", handler + "emit Check to this get _\n")
        .write(
            "tests/pushed.code",
            handler + "link \"timer\" as t\nemit Delay { ms = 0, then = Check { n = 1 } } to t\n");
    String out = ws.code("test", mode).out();
    assertThat(verdicts(out))
        .containsExactly(
            "FAIL  tests/dropped.code",
            "ok    tests/examined.code",
            "FAIL  tests/ignored.code",
            "FAIL  tests/operand.code",
            "FAIL  tests/pushed.code");
    assertThat(out.lines().map(String::strip).filter(line -> line.startsWith("= ")))
        .containsOnly("= left:  2", "= right: 3")
        .hasSize(6);
  }

  @Test
  void theAttributesThatMacOsSavesBesideATestAreNoTest() {
    ws.write("tests/a.code", "assert true\n").write("tests/._a.code", "\0\5\26\7Mac OS X");
    assertThat(verdicts(ws.code("test").out())).containsExactly("ok    tests/a.code");
  }

  @Test
  void aLinkToATestThatHasGoneFailsUnlessItIsAnEditorsLock() {
    ws.write("tests/a.code", "assert true\n");
    ws.shell("ln -s gone.code tests/b.code && ln -s ada@host.1 'tests/.#a.code'").succeeds();
    assertThat(verdicts(ws.code("test").out()))
        .containsExactly("ok    tests/a.code", "FAIL  tests/b.code");
    ws.code("format", "--check", "tests").failsWith("skipped tests/b.code");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--junit", "--coverage"})
  void aReportIsNotWrittenInPlaceOfADirectory(String option) {
    ws.write("tests/a.code", "assert true\n");
    ws.code("test", option, "reports/").failsWith("not the directory 'reports/'");
    assertThat(ws.path("reports")).doesNotExist();
  }

  @Test
  void aFileThatMustFailMustFailForTheRightReason() {
    ws.write("tests/fail_a.code", "link \"../shpo\"\n")
        .write("tests/fail_b.code", "if true, link \"./shpo.so\" as shop\n")
        .write("tests/fail_c.code", "| fails: cannot resolve\nlink \"../shpo\"\n")
        .write("tests/fail_d.code", "\uFEFF| fails: division by zero\r\nx = 1 / 0\r\n")
        .write("tests/fail_e.code", "| fails: division by zero\nx = 1 / y\n")
        .write(
            "tests/fail_f.code",
            "| fails: division by zero\nF => x = 1 / 0\nemit F to this\nassert false\n");
    String out = ws.code("test").out();
    assertThat(verdicts(out))
        .containsExactly(
            "FAIL  tests/fail_a.code",
            "FAIL  tests/fail_b.code",
            "ok    tests/fail_c.code",
            "ok    tests/fail_d.code",
            "FAIL  tests/fail_e.code",
            "FAIL  tests/fail_f.code");
    assertThat(out)
        .contains("a link finds nothing", "not with 'division by zero'", "undefined variable 'y'");
  }

  @Test
  void theExpectedTextMustBeInTheMessageItself() {
    String log = Programs.CONSOLE + "emit PrintError { value = \"error: sold out\" } to term\n";
    ws.write("fail_comment.code", "| fails: sold out\nx = 1 / 0  | sold out\n")
        .write("fail_first_line.code", "| fails: sold out\rx = 1 / 0\r")
        .write("fail_help.code", "| fails: total\ntotal = 1\nx = totl\n")
        .write("fail_log.code", "| fails: sold out\n" + log + "assert false\n")
        .write("fail_operand.code", "| fails: sold out\na = \"sold\"\nassert a + \" out\" = a\n")
        .write("fail_path.code", "| fails: path\nassert false\n")
        .write("fail_refused.code", "| fails: sold out\nx = \"sold out\" +\n");
    assertThat(ws.code("test", ".").out()).endsWith("\n0 passed, 7 failed\n");
  }

  @Test
  void theMessageIsAnyRefusalTheLastErrorOrTheProgramsOwnWords() {
    String noise = "emit PrintError { value = \"" + "-".repeat(1000) + "\" } to term\n";
    ws.write("fail_second.code", "| fails: undefined variable 'b'\nx = a\ny = b\n")
        .write("fail_pasted.code", "| fails: error: division by zero\nx = 1 / 0\n")
        .write(
            "fail_noisy.code",
            "| fails: division by zero\n"
                + Programs.CONSOLE
                + ("loop i over [" + "0, ".repeat(1200) + "0], " + noise)
                + "x = 1 / 0\n")
        .write(
            "fail_own.code",
            "| fails: usage\n"
                + Programs.saying("usage: shop")
                + "link \"process\" as p\nemit Exit { code = 2 } to p\n");
    assertThat(ws.code("test", ".").out()).endsWith("\n4 passed, 0 failed\n");
  }

  private static List<String> verdicts(String out) {
    return out.lines().filter(line -> line.matches("(ok|FAIL) .*")).toList();
  }

  @Test
  void neitherATimeoutNorAMissingCompilerIsTheFailureThatWasExpected() {
    ws.write("fail_endless.code", Programs.CONSOLE + "loop, " + Programs.print("\"y\""));
    assertThat(ws.code("test", ".", "--timeout", "0.2").out())
        .contains("timed out after 0.2 s", "0 passed, 1 failed");
    assertThat(ws.with("CC", "missing").code("test", ".").out())
        .contains("'missing'", "0 passed, 1 failed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SEGV", "TRAP", "SYS", "XCPU"})
  void aCrashIsNamedAndIsNotTheFailureThatWasExpected(String signal) {
    String crashes =
        """
        link "process" as process
        emit Run { command = "sh", args = ["-c", "kill -%s \\$PPID"] } to process
        """
            .formatted(signal);
    ws.write("tests/a.code", crashes).write("tests/fail_b.code", crashes);
    assertThat(ws.code("test").out())
        .containsSubsequence(
            "crashed with SIG" + signal, "crashed with SIG" + signal, "0 passed, 2 failed");
  }

  @Test
  void anEmptyDirectoryIsNoFailure() {
    ws.in("tests");
    ws.code("test").prints("no *.code fixtures found\n");
  }

  @Test
  void aFileRunsOnceHoweverItIsSpelled() {
    ws.write("tests/a.code", "assert true\n").shell("ln -s tests also").succeeds();
    ws.code("test", "tests/a.code", "./tests/a.code", "tests/../tests", "also")
        .prints("ok    tests/a.code\n\n1 passed, 0 failed\n");
  }

  @Test
  void fiftyFilesStartOneJvm() {
    for (int i = 0; i < 50; i++) {
      ws.write("tests/" + i + ".code", "assert 1 + 1 = 2\n");
    }
    String java = System.getProperty("java.home") + "/bin/java";
    ws.write("jdk/bin/java", "#!/bin/sh\necho >>starts\nexec '" + java + "' \"$@\"\n");
    ws.write("jdk/release", "JAVA_VERSION=\"17\"\n").shell("chmod +x jdk/bin/java");
    // A JVM that the launcher has not met would otherwise first be run to make its archive.
    Workspace counted =
        ws.with("JAVA_HOME", "jdk")
            .with("CODE_CACHE_DIR", "cache")
            .with("CODE_CACHE_LIMIT", "50000000");
    assertThat(counted.with("CFLAGS", "-O0").launch("test").succeeds().out())
        .endsWith("50 passed, 0 failed\n");
    assertThat(ws.read("starts")).hasLineCount(1);
  }
}
