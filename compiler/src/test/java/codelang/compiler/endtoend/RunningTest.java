package codelang.compiler.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import codelang.harness.Checkout;
import codelang.harness.EachCompiler;
import codelang.harness.Programs;
import codelang.harness.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a compiled program must get right whatever its process meets. */
final class RunningTest {
  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory);
  }

  @EachCompiler
  void aValueAMillionDeepNeedsNoStack(String cc) {
    String source =
        Programs.CONSOLE
            + """
            link "json" as json
            a = []
            b = []
            n = 0
            loop
                if n = 1000000, break
                a = [a]
                b = [b]
                n += 1
            assert a = b
            emit Length { value = "$a" } to core get size
            emit Stringify { value = a } to json get text
            assert text.value = "$b"
            a = null
            emit Print { value = size.value } to term
            """;
    ws.compiler(cc).build(source).shell("ulimit -s 1024 && ./program").prints("2000002\n");
  }

  @EachCompiler
  void anAssignmentReadsTheOldValueFirst(String cc) {
    String source =
        Programs.CONSOLE
            + """
            a = [[1]]
            p = { x = [1], y = "b" }
            loop n over [2, 3]
                a += [[n]]
                kept = [a, p]
                a = a + a
                p = { x = p.y, y = p.x }
                emit Print { value = "$kept $a $p" } to term
                a = a[0]
            """;
    ws.compiler(cc)
        .sanitized()
        .runBothWays(source)
        .prints(
            """
            [[[1],[2]],{"x":[1],"y":"b"}] [[1],[2],[1],[2]] {"x":"b","y":[1]}
            [[1,[3]],{"x":"b","y":[1]}] [1,[3],1,[3]] {"x":[1],"y":"b"}
            """);
  }

  /** The limit has room for four of the values, where keeping temporaries would need twenty. */
  @EachCompiler
  void temporariesDoNotLinger(String cc) {
    String source =
        Programs.CONSOLE
            + "s = \"abc\"\nloop _ over ["
            + "0, ".repeat(23)
            + "0], s = s + s\n"
            + "s = \"<\" + s[1, length)\n".repeat(20)
            + Programs.print("s[0, 2]");
    for (String mode : List.of("--release", "--debug")) {
      ws.compiler(cc).build(source, mode).shell("ulimit -v 230000 && ./program").prints("<bc\n");
    }
  }

  @EachCompiler
  void aModulesLocaleDoesNotChangeNumbers(String cc) {
    assumeTrue(Files.exists(Path.of("/usr/share/i18n/locales/de_DE")), "locales is not installed");
    ws.exec("localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE").succeeds();
    ws.write(
        "german.c",
        """
        #include "code_module.h"
        #include <locale.h>
        static void choose(CodeValue *out, const CodeValue *particle) {
            setlocale(LC_NUMERIC, "de_DE");
            code_result(out, "Chosen");
            code_set_text(out, "point", localeconv()->decimal_point);
        }
        CODE_MODULE({"Choose", choose})
        """);
    String source =
        Programs.CONSOLE
            + """
            link "german.c" as german
            link "math" as math
            link "json" as json
            emit Choose to german get { point }
            assert point = ","
            text = "2" + ("." + point)[0] + "5"
            emit Parse { text = text } to math get a
            emit Parse { text = text } to json get b
            emit Print { value = a.value } to term
            emit Print { value = "$b.value" } to term
            """;
    ws.compiler(cc).build(source).with("LOCPATH", ".").exec("./program").prints("2.5\n2.5\n");
  }

  @Test
  void theCompilersLocaleDoesNotChangeTheC() {
    String program = Checkout.ROOT.resolve("compiler/src/main/training").toString();
    String expected = ws.code("build", program, "--emit", "c").succeeds().out();
    for (String locale : List.of("ar -Duser.country=EG", "tr -Duser.country=TR")) {
      ws.with("CODE_JAVA_OPTIONS", "-Duser.language=" + locale)
          .launch("build", program, "--emit", "c")
          .prints(expected);
    }
  }

  @EachCompiler
  void outputComesBeforeTheError(String cc) {
    ws.compiler(cc).build(Programs.saying("first") + "assert false\n");
    ws.shell("./program >log 2>&1").failsWith("");
    assertThat(ws.read("log")).startsWith("first\nerror: assertion failed\n");
  }

  /** The shell gives the program its line only after it has seen the first one. */
  @EachCompiler
  void outputIsFlushedBeforeWaiting(String cc) {
    ws.compiler(cc)
        .build(Programs.WAITS)
        .shell(
            "mkfifo in && ./program <in | { exec 3>in; read -r line; echo $line; echo >&3; cat; }")
        .prints("ready\ndone\n");
  }

  @EachCompiler
  void anEndlessPrinterEndsWithItsReader(String cc) {
    ws.compiler(cc).build(Programs.CONSOLE + "loop, " + Programs.print("\"y\""));
    // The JVM's children start with SIGPIPE's default action.
    ws.shell("./program | head -n 1").prints("y\n");
    assertThat(ws.shell("trap '' PIPE; ./program | head -n 1").out()).isEqualTo("y\n");
  }

  @EachCompiler
  void aModuleThatWritesToAClosedSocketGetsAnError(String cc) {
    ws.write(
        "peer.c",
        """
        #include "code_module.h"
        #include <errno.h>
        #include <sys/socket.h>
        #include <unistd.h>
        static void try(CodeValue *out, const CodeValue *particle) {
            int ends[2];
            socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
            close(ends[1]);
            int broken = write(ends[0], "x", 1) < 0 && errno == EPIPE;
            code_result(out, "Tried");
            code_set_text(out, "value", broken ? "EPIPE" : "written");
        }
        CODE_MODULE({"Try", try})
        """);
    String source =
        Programs.CONSOLE
            + "link \"peer.c\" as p\nemit Try to p get r\n"
            + Programs.print("r.value");
    ws.compiler(cc).run(source).prints("EPIPE\n");
  }
}
