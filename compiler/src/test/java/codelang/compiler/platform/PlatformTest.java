package codelang.compiler.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import codelang.harness.Destination;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import codelang.loader.Marker;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code --platform} and {@code --static}. {@code make platforms} runs the conformance cases. */
class PlatformTest {
  private static final String HELLO =
      "link \"console\" as term\nemit Print { value = \"hi\" } to term\n";

  private Workspace ws;

  /** Each platform compiles the runtime anew, which takes far less time unoptimised. */
  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory).with("CFLAGS", "-O0");
  }

  private Outcome refusal(Workspace where, String source, String... options) {
    return where.write("main.code", source).code(Destination.HOST.build("main.code", options));
  }

  @ParameterizedTest
  @EnumSource(names = {"MUSL", "ARM64"})
  void runsASampleAndLoadsALibraryTwice(Destination destination) {
    destination.needs(ws).copy("samples/hello");
    ws.code(destination.build("main.code")).prints("");
    destination.run(ws).prints("Hello, world!\n");

    ws.write("count.code", "n = 0\nNext =>\n    n += 1\n    return Count { n = n }\n");
    ws.code(destination.build("count.code", "-t", "shared")).prints("");
    ws.shell("mv program libcount.so").prints("");
    ws.write(
        "twice.code",
        """
        link "libcount.so" as first
        link "libcount.so" as second
        emit Next to first get _
        emit Next to first get a
        emit Next to second get b
        assert [a.n, b.n] = [2, 1]
        """);
    ws.code(destination.build("twice.code")).prints("");
    destination.run(ws).prints("");
  }

  @ParameterizedTest
  @EnumSource(names = {"STATIC", "STATIC_MUSL"})
  void aStaticExecutableRunsWithNoOtherFile(Destination destination) {
    assumeTrue(ws.shell("unshare -r true").status() == 0, "there are no user namespaces");
    destination
        .needs(ws)
        .write(
            "main.code",
            HELLO
                + """
                Open =>
                    link "program.so" as other
                    return other
                emit Open to this get { message }
                emit Print { value = message } to term
                """)
        .code(destination.build("main.code"))
        .prints("");
    ws.shell("mkdir empty && cp program empty && unshare -r --root=empty /program")
        .prints(
            "hi\ncannot load native module './program.so': "
                + "this program was built to load no shared library\n");
  }

  /** A computed path has every module built in that the platform can have. */
  @ParameterizedTest
  @CsvSource({
    "MUSL, process, regex, install libpcre2-dev",
    "WASM, time, fs, it is not available for WebAssembly"
  })
  void everyModuleThatCanBeHadBuilds(
      Destination destination, String present, String absent, String reason) {
    String source =
        """
        link "console" as term
        Open { path } =>
            link path as module
            return Opened { message = "opened" }
        loop path over ["PRESENT", "ABSENT"]
            emit Open { path = path } to this get { message }
            emit Print { value = message } to term
        """;
    destination
        .needs(ws)
        .write("main.code", source.replace("PRESENT", present).replace("ABSENT", absent))
        .code(destination.build("main.code"))
        .prints("");
    assertThat(destination.run(ws).succeeds().out())
        .startsWith("opened\nmodule '" + absent + "' was not built in: " + reason);
  }

  @ParameterizedTest
  @CsvSource({"MUSL, linux-x86_64-musl", "ARM64, linux-arm64"})
  void aLinkInABodyFindsTheMarkerThatIsInstalledForThePlatform(
      Destination destination, String platform) {
    destination
        .needs(ws)
        .write("math-" + platform + ".so", Marker.of("math"))
        .write(
            "main.code",
            """
            loop directory over ["."]
                link "$directory/math-PLATFORM.so" as math
                emit Abs { value = -1 } to math get answer
                assert answer.value = 1
            """
                .replace("PLATFORM", platform))
        .code(destination.build("main.code"))
        .prints("");
    destination.run(ws).prints("");
  }

  @ParameterizedTest
  @EnumSource(names = {"HOST", "MUSL", "WASM"})
  void aTimeIsTheSameTextEverywhere(Destination destination) {
    destination
        .needs(ws)
        .write(
            "main.code",
            """
            link "console" as term
            link "time" as time
            loop pattern over ["%k|%l|%P|%^a|%#b", "%5d|%_5m|%6A|%-j", "%Y|%C|%F|%G"]
                emit Format { ms = -61977200400000, pattern = pattern } to time get { value }
                emit Print { value = value } to term
            """)
        .code(destination.build("main.code"))
        .prints("");
    destination.run(ws).prints(" 7| 7|am|SUN|JAN\n00008|    1|Sunday|8\n0006|00|0006-01-08|0006\n");
  }

  @Test
  void whatAPlatformLacksIsRefusedAtItsLink() {
    Destination.MUSL.needs(ws);
    refusal(ws, "\nlink \"regex\" as regex\n", "--platform", "linux-x86_64-musl")
        .failsWith("main.code:2:1", "module 'regex' needs a library", "linux-x86_64-musl");
    refusal(ws.write("m.so", ""), "link \"m.so\" as m\n", "--static")
        .failsWith("main.code:1:1", "a static executable for linux-x86_64 cannot load 'm.so'");
    refusal(ws, "link \"page.js\" as page\n")
        .failsWith("main.code:1:1", "JavaScript", "--target wasm");
  }

  @Test
  void saysWhatToInstallAndNoticesTheWrongCompiler() {
    refusal(ws.with("PATH", "/nowhere"), HELLO, "--platform", "linux-arm64")
        .failsWith("'aarch64-linux-gnu-gcc'", "install gcc-aarch64-linux-gnu");
    refusal(ws.with("CC", "cc"), HELLO, "--platform", "linux-arm64")
        .failsWith("'cc' does not build for linux-arm64");
    refusal(ws.with("CC", "cc -nostdinc"), HELLO, "--platform", "linux-arm64")
        .failsWith("help: building for linux-arm64 needs gcc-aarch64-linux-gnu and libc6-dev");
    assertThat(ws.path("program")).doesNotExist();
  }

  @Test
  void refusesOptionsThatContradictEachOther() {
    refusal(ws, HELLO, "--platform", "windows").failsWith("linux-x86_64-musl, linux-arm64");
    refusal(ws, HELLO, "--static", "-t", "shared").failsWith("--static is for an executable");
    refusal(ws, HELLO, "--platform", "linux-arm64", "-t", "wasm").failsWith("--platform");
    refusal(ws, HELLO, "--header", "x.h", "-t", "wasm").failsWith("--header");
  }
}
