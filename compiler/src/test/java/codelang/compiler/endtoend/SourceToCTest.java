package codelang.compiler.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.EachCompiler;
import codelang.harness.Outcome;
import codelang.harness.Programs;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that trip up compilers which write C. */
final class SourceToCTest {
  /** Gives `one` a value that the compiler cannot know. */
  private static final String OPAQUE =
      "link \"env\" as env\nemit Get { name = \"UNSET\", default = 1 } to env get { value as one }\n";

  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory);
  }

  /** Builds silence warnings, but newer compilers make errors of these whatever the flags. */
  @EachCompiler
  void theCIsWellTyped(String cc) {
    ws.copy("compiler/src/main/training");
    for (String mode : List.of("--release", "--debug")) {
      ws.code("build", "-t", "c", "-o", "out" + mode, mode).prints("");
    }
    ws.compiler(cc)
        .shell(
            "$CC -std=c11 -fsyntax-only -Werror -Wreturn-type -Iout--debug/src/runtime"
                + " out*/src/exe/*.c out*/src/shared/*.c")
        .prints("");
  }

  @EachCompiler
  void namesOfCAreOrdinaryNames(String cc) {
    var source = new StringBuilder(Programs.CONSOLE + OPAQUE + "total = 0\n");
    for (String name :
        List.of("unix", "linux", "errno", "register", "code_release", "main", "int")) {
      source.append(
          name + " = one\nH" + name + " { " + name + " as v } => total += v + " + name + "\n");
      source.append("emit H" + name + " { " + name + " = 1 } to this\n");
    }
    source.append("NULL => total += 1\nemit NULL to this\n" + Programs.print("total"));
    ws.compiler(cc).runBothWays(source.toString()).prints("15\n");
  }

  @EachCompiler
  void namesThatLookAlikeStayApart(String cc) {
    ws.write("a-b.code", "n = 1\nDash => return R { n = n }\n");
    ws.write("a_b.code", "n = 2\nBar => return R { n = n }\n");
    String source =
        Programs.CONSOLE
            + """
            link "a-b"
            link "a_b"
            größe = 3
            grüße = 4
            Größe => return R { n = größe }
            Grüße => return R { n = grüße }
            emit Dash to this get a
            emit Bar to this get b
            emit Größe to this get c
            emit Grüße to this get d
            o = { größe = a.n + c.n, grüße = b.n + d.n }
            emit Print { value = "$o" } to term
            """;
    ws.compiler(cc).runBothWays(source).prints("{\"größe\":4,\"grüße\":6}\n");
    for (String mode : List.of("--release", "--debug")) {
      assertThat(ws.code("build", "--emit", "c", mode).succeeds().out()).matches("\\p{ASCII}+");
    }
  }

  @EachCompiler
  void textIsPrintedByteForByte(String cc) {
    String source =
        Programs.CONSOLE
            + Programs.print("\"what??! ??/ 100%s %n */ /* //\"")
            + Programs.print("\"écu\\t7\\\\\"")
            + "assert \"*/??/\" = \"\\\\\"  | */ ??/\n";
    Outcome outcome = ws.compiler(cc).runBothWays(source);
    assertThat(outcome.out()).isEqualTo("what??! ??/ 100%s %n */ /* //\nécu\t7\\\n");
    outcome.failsWith("assert \"*/??/\" = \"\\\\\"  | */ ??/\n");
  }

  @EachCompiler
  void aByteOrderMarkAndCarriageReturnsChangeNothing(String cc) {
    String source = Programs.saying("two\nlines") + "x = 1\nassert x = 2\n";
    Outcome plain = ws.compiler(cc).run(source).failsWith("main.code:5:1");
    assertThat(ws.compiler(cc).run("\uFEFF" + source.replace("\n", "\r\n"))).isEqualTo(plain);
  }

  @Test
  void aStrayByteIsALocatedError() {
    ws.write("main.code", new byte[] {'x', '=', '1', '\n', 'y', '=', (byte) 0xff, '\n'});
    ws.code("build").failsWith("UTF-8", "main.code:2:3");
  }

  @EachCompiler
  void constantsKeepTheirBits(String cc) {
    String source =
        Programs.CONSOLE
            + ("big = " + "9".repeat(400) + "\n")
            + "all = [0, -0, 0.1, big, -big, big - big]\nz = 0\nm = -0\n"
            + Programs.print("\"$all $z $m\"");
    ws.compiler(cc).runBothWays(source).prints("[0,-0,0.1,inf,-inf,NaN] 0 -0\n");
  }

  @EachCompiler
  void arithmeticIsNeverFused(String cc) throws IOException {
    boolean hasFlag = Files.readString(Path.of("/proc/cpuinfo")).contains(" fma ");
    String source =
        Programs.CONSOLE
            + OPAQUE
            + """
            a = one / 10
            b = one * 10
            sum = 0
            loop _ over [1, 2, 3], sum += a * b - one
            """
            + Programs.print("sum");
    String flags = "-O1 -ffast-math -ffp-contract=fast" + (hasFlag ? " -mfma" : "");
    ws.compiler(cc).with("CFLAGS", flags).run(source).prints("0\n");
  }

  @EachCompiler
  void aLongLiteralIsData(String cc) {
    String items =
        IntStream.range(0, 50_000).mapToObj(String::valueOf).collect(Collectors.joining(", "));
    String source =
        Programs.CONSOLE
            + "sum = 0\nloop n over ["
            + items
            + "], sum += n\n"
            + Programs.print("sum");
    ws.compiler(cc).run(source).prints("1249975000\n");
  }

  @EachCompiler
  void tenThousandStatements(String cc) {
    String source =
        Programs.CONSOLE + OPAQUE + "n = 0\n" + "n += one\n".repeat(10_000) + Programs.print("n");
    ws.compiler(cc).run(source).prints("10000\n");
  }

  @Test
  void sourceThatIsTooDeepIsRefusedAtItsPlace() {
    ws.write("main.code", "x = " + "[".repeat(20_000) + "]".repeat(20_000) + "\n");
    ws.code("build").failsWith("main.code:1:");
    ws.write("main.code", "x = 1" + " + 1".repeat(20_000) + "\n");
    ws.code("build").failsWith("main.code:1:");
  }

  @EachCompiler
  void deepSourceGivesFlatC(String cc) {
    var source = new StringBuilder(Programs.CONSOLE + OPAQUE);
    source.append(Programs.print("one" + " + one".repeat(299)));
    source.append(
        Programs.print("one = 0" + " or (one = 0".repeat(299) + " or one = 1" + ")".repeat(299)));
    source.append("if one > 0, ".repeat(300)).append(Programs.print("\"inside\""));
    source.append("Pick { n } =>\n");
    for (int i = 0; i < 300; i++) {
      source.append("    if n = " + i + ", return R { n = " + 2 * i + " }\n");
    }
    source.append("emit Pick { n = 299 * one } to this get r\n").append(Programs.print("r.n"));
    ws.compiler(cc).runBothWays(source.toString()).prints("300\ntrue\ninside\n598\n");
  }

  /** Only the hot part of such a program is inferred again after most passes. */
  @EachCompiler
  void aSmallRecursionRunsInAProgramThatIsMostlyCold(String cc) {
    String source =
        Programs.CONSOLE
            + OPAQUE
            + """
            Down { n } =>
                if n < 1, return Is { v = 0 }
                emit Down { n = n - 1 } to this get below
                return Is { v = below.v + 2 }
            total = 0
            """
            + "if one > 0, total += one\n".repeat(200)
            + "emit Down { n = one + 2 } to this get down\n"
            + Programs.print("total + down.v");
    ws.compiler(cc).run(source).prints("206\n");
  }
}
