package codelang.compiler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import codelang.harness.Checkout;
import codelang.harness.Outcome;
import codelang.harness.Programs;
import codelang.harness.Workspace;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only the real {@code code} command can show. */
final class LauncherTest {
  private static final String ECHO =
      Programs.CONSOLE
          + """
          link "process" as process
          link "env" as env
          emit Args to env get arguments
          emit Get { name = "LC_ALL" } to env get locale
          emit ReadLine to term get line
          emit Print { value = "$arguments.value $locale.value $line.value" } to term
          emit Exit { code = 7 } to process
          """;

  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory);
  }

  @Test
  void theProgramGetsTheArgumentsTheStreamsAndTheLocale() {
    ws.write("café/main.code", ECHO);
    var expected = new Outcome(7, "[\"--help\",\"\",\"a b\",\"*\"] C typed\n", "");
    for (int time = 0; time < 2; time++) {
      Outcome outcome =
          ws.with("LC_ALL", "C")
              .feed(
                  "typed\n",
                  "code",
                  "run",
                  "--link",
                  "static",
                  "--interpret",
                  "café",
                  "--help",
                  "",
                  "a b",
                  "*");
      assertThat(outcome).isEqualTo(expected);
    }
  }

  @Test
  void aProgramInAPipeIsRefusedAsThat() {
    ws.shell("echo 'x = 1' | code run /dev/stdin").failsWith("'/dev/stdin': it is a pipe");
  }

  @Test
  void helpBeforeThePathIsOurs() {
    ws.launch("run", "--strict", "-h", "x").prints(ws.code("help", "run").out());
  }

  @Test
  void theProgramReplacesTheCommand() throws Exception {
    Process process = ws.write("main.code", Programs.WAITS).start("code", "run");
    try (var lines = process.inputReader(UTF_8)) {
      assertThat(lines.readLine()).isEqualTo("ready");
      assertThat(process.info().command().orElseThrow()).endsWith("/program");
      assertThat(process.descendants()).isEmpty();
    } finally {
      process.destroy();
    }
  }

  @ParameterizedTest
  @CsvSource({"CODE_CACHE, 0", "CODE_CACHE_DIR, main.code/cache"})
  void withNoCacheItStillRunsAndLeavesNothing(String variable, String value) {
    ws.write("main.code", Programs.saying("hello")).in("tmp");
    ws.with("CODE_CACHE_DIR", "cache")
        .with(variable, value)
        .with("TMPDIR", "tmp")
        .with("CFLAGS", "-O0")
        .launch("run")
        .prints("hello\n");
    assertThat(ws.path("tmp")).isEmptyDirectory();
    assertThat(ws.path("cache")).doesNotExist();
  }

  @Test
  void theCacheIsUnderTheHomeDirectoryByDefault() {
    Workspace unset = ws.with("CODE_CACHE_DIR", "").with("HOME", ws.path("home").toString());
    unset.launch("cache").prints(ws.path("home/.cache/code") + ": 0 entries, 0.0 MB\n");
    unset
        .with("XDG_CACHE_HOME", ws.path("xdg").toString())
        .launch("cache")
        .prints(ws.path("xdg/code") + ": 0 entries, 0.0 MB\n");
  }

  @Test
  void itWorksUnderACapOnAddressSpace() {
    ws.copy("samples/hello").shell("ulimit -v 1000000 && code run").prints("Hello, world!\n");
  }

  @Test
  void missingJavaIsOneLine() {
    ws.with("JAVA_HOME", "")
        .with("PATH", ws.path("none").toString())
        .launch("version")
        .failsWith("install Java 17");
  }

  @ParameterizedTest
  @CsvSource({"11.0.2, 11, true", "1.8.0_392, 8, false"})
  void tooOldAJavaIsOneLine(String version, int feature, boolean hasReleaseFile) {
    if (hasReleaseFile) {
      ws.write("jdk/release", "JAVA_VERSION=\"" + version + "\"\n").write("jdk/bin/java", "");
    } else {
      ws.write("jdk/bin/java", "#!/bin/sh\necho 'openjdk version \"" + version + "\"' >&2\n");
    }
    ws.shell("chmod +x jdk/bin/java").succeeds();
    Outcome outcome = ws.with("JAVA_HOME", "jdk").launch("build");
    assertThat(outcome.failsWith("is Java " + feature + " — install Java 17").err())
        .hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource({"JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "CODE_JAVA_OPTIONS"})
  void theUserMayChooseTheCollector(String variable) {
    assertThat(ws.with(variable, "-XX:+UseG1GC").launch("version").succeeds().out())
        .isEqualTo(ws.code("version").out());
  }

  @Test
  void theProgramGetsEveryVariableAndNoOther() {
    ws.write("main.code", Programs.WAITS).launch("run").succeeds();
    Workspace odd = ws.with("app.mode", "test");
    try (var program = new Running(odd, "code", "run")) {
      Running.await("the program", () -> program.out().equals("ready\n"));
      assertThat(ws.read("/proc/" + program.handle().pid() + "/environ"))
          .isEqualTo(odd.exec("env", "-0").out());
    }
  }

  /** The launcher has a list of them, to tell the path and the program's arguments from values. */
  @Test
  void itKnowsWhichOptionsOfRunTakeAValue() {
    String source = ws.read(Checkout.ROOT.resolve("compiler/src/main/c/command.c").toString());
    Pattern option = Pattern.compile("(--[a-z-]+)[= ]<");
    assertThat(option.matcher(ws.code("help", "run").out()).results())
        .isNotEmpty()
        .allSatisfy(found -> assertThat(source).contains('"' + found.group(1) + '"'));
  }

  @Test
  void programsRunThoughTheTemporaryDirectoryForbidsIt() {
    assumeTrue(ws.shell("unshare -rm true").status() == 0, "there are no mount namespaces");
    ws.write("tests/a.code", "assert true\n").in("noexec");
    String script =
        "mount -t tmpfs -o noexec none noexec && code test && code run --timings tests/a.code";
    ws.with("TMPDIR", "noexec").exec("unshare", "-rm", "sh", "-c", script).succeeds();
  }

  @Test
  void aTerminalGetsColourUnlessItDeclines() {
    ws.needs("script").write("main.code", "x = \n");
    String[] onTerminal = {"script", "-qc", "code build", "/dev/null"};
    assertThat(ws.exec(onTerminal).out()).contains("\033[1;31merror:");
    assertThat(ws.with("NO_COLOR", "1").exec(onTerminal).out())
        .contains("error:")
        .doesNotContain("\033");
  }

  @Test
  void java25() {
    String home = System.getenv("JAVA_25_HOME");
    assumeTrue(home != null, "JAVA_25_HOME is not set");
    Workspace newer = ws.with("JAVA_HOME", home).copy("samples/hello");
    assertThat(newer.exec(home + "/bin/java", "-version").err()).contains("\"25");
    newer.launch("run").prints("Hello, world!\n");
  }
}
