package codelang.compiler.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.library.Libraries;
import codelang.harness.Case;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which failures a compiled program reports, and where it says they are. */
final class FailureReportsTest {
  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory);
  }

  static List<Case> cases() throws IOException {
    return Case.read(FailureReportsTest.class, "reports.txt");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void reportsAreTheSameOptimisedAndNot(Case example) {
    example.writeTo(ws);
    for (String mode : List.of("--release", "--debug")) {
      ws.code("build", "main.code", "-o", "program", mode).prints("");
      ws.shell("./program 2>&1").prints(example.expected());
    }
  }

  @Test
  void tracingAlsoShowsTheFailuresThatAreExamined() {
    ws.build(
        """
        Invert { n } => return Inverse { value = 1 / n }
        loop n over [0, 1, 0]
            emit Invert { n = n } to this get _
        """);
    ws.exec("./program").prints("");
    assertThat(linesReported(ws.with("CODE_TRACE", "1").exec("./program").succeeds()))
        .containsExactly("1", "1");
  }

  @Test
  void aFailureThatOutlivesItsTraceIsPlacedWhereItIsReturned() {
    Outcome outcome =
        ws.run(
            """
            Invert { n } => return Inverse { value = 1 / n }
            Collect =>
                all = []
                n = 0
                loop
                    emit Invert { n = 0 } to this get each
                    all += each
                    n += 1
                    if n = 1000, return all[0]
            emit Collect to this
            """);
    assertThat(linesReported(outcome.succeeds())).containsExactly("9", "10");
  }

  @Test
  void exceptionsThatAreAllExaminedKeepNoTraceUnlessTheyMayBePushed() {
    String source =
        """
        link "timer" as timer
        Check { n } => if n > 1, return Exception { message = "too large" }
        Relay { n } =>
            emit Check { n = n } to this get checked
            return checked
        emit Relay { n = 2 } to this get { message }
        assert message = "too large"
        """;
    ws.write("main.code", source);
    assertThat(ws.code("build", "--debug", "--emit", "ir").succeeds().out())
        .contains("function Relay")
        .doesNotContain("note[");
    Outcome pushed =
        ws.run(source + "emit Delay { ms = 0, then = Relay { n = 3 } } to timer\n", "--debug");
    assertThat(linesReported(pushed.warns("too large"))).containsExactly("2", "4");
  }

  @Test
  void aLongChainOfEmitsIsCutShort() {
    var source = new StringBuilder("Step0 => assert false\n");
    for (int i = 1; i <= 20; i++) {
      source.append("Step" + i + " =>\n    emit Step" + (i - 1) + " to this get r\n    return r\n");
    }
    Outcome outcome = ws.run(source + "emit Step20 to this\n", "--debug").succeeds();
    assertThat(linesReported(outcome)).hasSize(1 + 16 + 1);
    assertThat(outcome.err()).contains("\nnote: and through 4 more\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {">/dev/full", ">&-"})
  void aProgramThatCannotPrintEnds(String redirection) {
    ws.build("link \"console\" as term\nloop\n    emit Print { value = \"y\" } to term\n");
    Outcome outcome = ws.shell("./program " + redirection).failsWith("error: Print: cannot write");
    assertThat(linesReported(outcome)).containsExactly("3");
  }

  @Test
  void aProgramThatWaitsAfterEachLineHearsOfTheLossToo() {
    ws.build(
        """
        link "console" as term
        link "timer" as timer
        Tick =>
            emit Print { value = "y" } to term
            emit Delay { ms = 1, then = Tick } to timer
        emit Tick to this
        """,
        "--debug");
    ws.shell("./program >/dev/full").failsWith("error: Print: cannot write: No space");
  }

  @Test
  void aLibraryThatCannotPrintWarnsOnceAndLeavesTheEndToItsHost() {
    ws.write("part.code", "link \"console\" as term\nSay => emit Print { value = 1 } to term\n");
    ws.code("build", "part.code", "--target", "shared", "-o", "part.so", "--debug").succeeds();
    ws.build("link \"part.so\" as part\nloop _ over [1, 2, 3, 4], emit Say to part\n", "--debug")
        .shell("./program >/dev/full")
        .warns(
            "cannot write to standard output: No space left on device",
            "Print: cannot write: No space left on device");
  }

  @Test
  void aProgramThatExaminesAFailedWriteGoesOn() {
    ws.build(
        """
        link "console" as term
        loop
            emit Write { value = "y" } to term get written
            if written ∈ Exception, break
        emit PrintError { value = "went on" } to term
        """,
        "--debug");
    assertThat(ws.shell("./program >/dev/full").err()).startsWith("went on\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shared", "static"})
  void aLibraryReportsItsOwnEmitsAndItsUserTheOnesToIt(String target) {
    String file = target.equals("shared") ? "part.so" : "part.a";
    ws.write(
        "part.code",
        """
        Invert { n } => return Inverse { value = 1 / n }
        Sum { n } =>
            emit Invert { n = n } to this get { value }
            return Total { value = value + 1 }
        """);
    ws.code("build", "part.code", "--target", target, "-o", file).succeeds();
    Outcome outcome = ws.run("link \"" + file + "\" as part\nemit Sum { n = 0 } to part\n");
    assertThat(outcome.succeeds().err().lines().filter(line -> line.matches("warning.*| -->.*")))
        .containsExactly(
            "warning: division by zero",
            " --> part.code:1:42",
            " --> part.code:3:5",
            "warning: cannot apply '+' to a null and a number",
            " --> main.code:2:1");
  }

  @Test
  void aFailedRequestIsReportedUnlessTheProgramTakesTheLog() {
    String service =
        """
        link "http_server" as server
        link "http_client" as client
        Request { path } => assert path = "/"
        HttpResponse => emit Stop to server
        emit Config { port = 0 } to server
        emit Listen to server get { port }
        emit Get { url = "http://127.0.0.1:$port/x", later = true } to client
        """;
    Outcome outcome = Libraries.linkedBy(ws, service).run(service, "--debug").succeeds();
    assertThat(outcome.err()).startsWith("warning: assertion failed\n").contains("from 'server'");
    ws.run(service + "Log => return Noted\n", "--debug").prints("");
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
