package codelang.compiler.server;

import static codelang.compiler.cli.Running.await;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.cli.Running;
import codelang.harness.Checkout;
import codelang.harness.Outcome;
import codelang.harness.Programs;
import codelang.harness.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The promises of the resident compiler. Each test has servers of its own, and stops them. */
final class ResidentTest {
  private static final String WARNED =
      Programs.saying("hello") + "emit Nobody to this get answer\n";
  private static final Pattern PID = Pattern.compile("pid (\\d+)");

  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory);
    ws =
        ws.with("CODE_SERVER", "")
            .with("XDG_RUNTIME_DIR", ws.in("run").path("").toString())
            .with("TMPDIR", ws.in("tmp").path("").toString())
            .write("main.code", Programs.saying("hello"));
  }

  @AfterEach
  void stop() {
    ws.launch("server", "stop").prints("");
  }

  private List<String> servers(String command) {
    String status = ws.exec(command, "server", "status").succeeds().out();
    return PID.matcher(status).results().map(found -> found.group(1)).toList();
  }

  private String theServer() {
    List<String> running = servers("code");
    assertThat(running).hasSize(1);
    return running.get(0);
  }

  private String startServer() {
    ws.launch("check", "--help").succeeds();
    return theServer();
  }

  /** One that nobody has reaped yet has ended too. */
  private void awaitEnd(String pid) {
    await("the end of " + pid, () -> !Files.exists(Path.of("/proc", pid, "exe")));
  }

  /** Starts a build, and returns once its linker is waiting for the file {@code open}. */
  private Running heldBuild() {
    ws.write(
        "gate/ld",
        """
        #!/bin/sh
        echo $$ >starting && mv starting linker
        until [ -e open ] || [ ! -e linker ]; do sleep 0.05; done
        exec ld "$@"
        """);
    ws.shell("chmod +x gate/ld").succeeds();
    // A shell that runs these tests in the background has them ignore SIGINT.
    var build =
        new Running(
            ws.with("LDFLAGS", "-Bgate"),
            "env",
            "--default-signal=INT",
            "setsid",
            "code",
            "build",
            "-o",
            "out");
    await("the linker", () -> Files.exists(ws.path("linker")));
    return build;
  }

  @Test
  void oneStartsWhenItIsNeededAndStopsWhenItIsTold() {
    ws.with("CODE_SERVER", "0").launch("run").prints("hello\n");
    ws.launch("server").prints("not running\n");
    String pid = startServer();
    ws.launch("build", "-o", "out").prints("");
    assertThat(theServer()).isEqualTo(pid);
    ws.launch("server", "stop").prints("");
    ws.launch("server", "status").prints("not running\n");
    awaitEnd(pid);
    ws.launch("server", "dance").failsWith("unknown argument 'dance'");
  }

  @Test
  void nobodyCanTellThatItIsThere() {
    ws.write("é/warned.code", WARNED).write("refused.code", "x = \n");
    ws.write("lib.code", "Ping => return Pong\n");
    ws.write("user.code", "link \"libping.a\" as ping\nemit Ping to ping get r\nassert r = Pong\n");
    ws.write(
        "tools/nm", "#!/bin/sh\necho \"nm $MARK $(ulimit -n)\" >>log\nexec /usr/bin/nm \"$@\"\n");
    ws.write("tests/fails.code", "assert 1 = 2\n").write("tests/slow.code", "loop, continue\n");
    ws.write(
        "tests/sees.code",
        "link \"env\" as env\nemit Get { name = \"MARK\" } to env get r\nassert r.value = \"mine\"\n");
    ws.shell("chmod +x tools/nm").succeeds();
    String script =
        """
        try() { "$@"; echo "status $?"; }
        rm -rf out log libping.a
        export MARK=mine PATH="$PWD/tools:$PATH"
        ulimit -n 500
        LC_ALL=C try code run é/warned.code
        try code build refused.code
        try code check refused.code
        try code build --nonsense
        try code build lib.code -t static -o libping.a
        try code run user.code
        try code test tests/fails.code tests/sees.code
        try code test --timeout 0.2 tests/slow.code
        CC=missing try code build
        code build --emit c >/dev/full || echo full
        code build -o /dev/stdout | grep -ac ELF | sed s/^/ELF/
        try code build -o out/usual --depfile out/usual.d
        (umask 077 && try code build -o out/own/private)
        stat -c '%a %n' out/* out/own/*
        cksum out/usual out/own/private libping.a
        cat log out/usual.d
        ls tmp
        """;
    // A variable that is part of the request keeps the second pass from repeating the first.
    Outcome alone = ws.with("CODE_SERVER", "0").with("NO_COLOR", "1").shell(script);
    assertThat(alone.out()).contains("nm mine 500", "700 out/own/private", "ELF", "timed out");
    startServer();
    assertThat(ws.shell(script)).isEqualTo(alone);
  }

  @Test
  void itHoldsNothingOfItsCallers() {
    ws.in("place").with("SECRET", "hush").shell("code check .. 7>../held 2>&1 | cat").succeeds();
    Workspace process = ws.with("P", "/proc/" + theServer());
    process.shell("readlink $P/cwd").prints("/\n");
    assertThat(process.shell("readlink $P/fd/*").out())
        .contains("socket:")
        .doesNotContain("pipe:", ws.path("").toString());
    assertThat(process.shell("cat $P/environ").out()).contains("PATH=").doesNotContain("hush");
    // Its session is not its caller's, and has no terminal.
    process.shell("[ $(cut -d' ' -f6 $P/stat) != $(cut -d' ' -f6 /proc/$$/stat) ]").succeeds();
    process.shell("cut -d' ' -f7 $P/stat").prints("0\n");
  }

  @Test
  void itsDirectoryIsTheUsersAlone() {
    ws.shell("mkdir -m 755 run/code && code run && ls run/code").prints("hello\n");
    ws.shell("rmdir run/code && umask 0 && code check >/dev/null && stat -c %a run/code")
        .prints("700\n");
  }

  @Test
  void itServesOneInstallationAndLeavesWhenThatChanges() {
    ws.with("FROM", Checkout.BUILD.toString())
        .shell("mkdir copy && cp -R \"$FROM/bin\" \"$FROM/lib\" \"$FROM/share\" copy")
        .succeeds();
    Workspace frugal = ws.with("CODE_CACHE", "0");
    String ours = startServer();
    try {
      frugal.exec("copy/bin/code", "check").succeeds();
      List<String> old = servers("copy/bin/code");
      assertThat(old).hasSize(1).doesNotContain(ours);
      frugal.shell("touch copy/lib/compiler.jar copy/bin/code && copy/bin/code check").succeeds();
      awaitEnd(old.get(0));
      assertThat(servers("copy/bin/code")).hasSize(1);
    } finally {
      ws.exec("copy/bin/code", "server", "stop").prints("");
    }
    assertThat(theServer()).isEqualTo(ours);
  }

  @Test
  void itLeavesWhenItsSocketIsGone() {
    String pid = startServer();
    ws.shell("rm -r run/code").succeeds();
    awaitEnd(pid);
  }

  @Test
  void itLeavesWhenItIsIdle() {
    ws.with("CODE_JAVA_OPTIONS", "-Dcode.idle=3").launch("check").succeeds();
    assertThat(ws.path("run/code")).isNotEmptyDirectory();
    await("it to leave", () -> servers("code").isEmpty());
    assertThat(ws.path("run/code")).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"KILL", "STOP"})
  void aBuildGoesOnWithoutOneThatIsKilledOrWedged(String signal) {
    ws.write("main.code", WARNED);
    try (Running build = heldBuild()) {
      String pid = theServer();
      await("the warning", () -> build.err().contains("Nobody"));
      ws.shell("kill -" + signal + " " + pid + " && touch open").succeeds();
      assertThat(build.finish()).isEqualTo(ws.code("build", "-o", "other").succeeds());
      ws.exec("./out").prints("hello\n");
      awaitEnd(pid);
      assertThat(startServer()).isNotEqualTo(pid);
    }
  }

  @Test
  void aBuildGoesOnIfNoneCanStart() {
    ws.write(
        "jdk/bin/java",
        "#!/bin/sh\ncase \"$*\" in *.Server) exit 1 ;; esac\nexec '%s/bin/java' \"$@\"\n"
            .formatted(System.getProperty("java.home")));
    ws.with("JAVA_HOME", "jdk")
        .with("CODE_CACHE_LIMIT", "99000000")
        .shell("chmod +x jdk/bin/java && code check")
        .prints(ws.code("check").out());
    ws.launch("server").prints("not running\n");
  }

  /** A terminal signals the whole group. Other callers may signal the launcher alone. */
  @ParameterizedTest
  @ValueSource(strings = {"-INT -", "-KILL "})
  void aSignalCancelsTheBuild(String signal) {
    String pid = startServer();
    try (Running build = heldBuild()) {
      ws.shell("kill " + signal + build.handle().pid()).succeeds();
      assertThat(build.finish().status()).isGreaterThan(128);
      awaitEnd(ws.read("linker").strip());
      await("its files to go", () -> ws.shell("ls tmp | grep code-").status() != 0);
    }
    ws.launch("run").prints("hello\n");
    assertThat(ws.path("out")).doesNotExist();
    assertThat(theServer()).isEqualTo(pid);
  }

  @Test
  void aParallelMakeSharesOne() {
    for (int i = 1; i <= 8; i++) {
      ws.write("p" + i + ".code", Programs.saying("p" + i));
    }
    ws.write("Makefile", "include $(shell code config --makefile)\nall: p1 p2 p3 p4 p5 p6 p7 p8\n");
    ws.needs("make")
        .with("CODE_JAVA_OPTIONS", "-Xlog:gc:file=" + ws.path("jvm-%p"))
        .shell("make -s -j8 && ./p1 && ./p8")
        .prints("p1\np8\n");
    // Each JVM has left a log. The other is that of `code config`.
    assertThat(ws.shell("ls jvm-*").out().lines()).hasSize(2).contains("jvm-" + theServer());
  }

  /** It would end if it ran out of this heap, which a leak of 30 KB a build would fill. */
  @Test
  void aThousandBuildsLeaveNothingBehind() {
    ws = ws.with("CODE_JAVA_OPTIONS", "-Xmx32m").with("CODE_VERIFY", "0");
    String pid = startServer();
    ws.shell(
            """
            set -e
            for i in $(seq 1000); do
                echo "x$i = $i" >main.code
                case $i in *[05]0) code build -g -o out ;; *) code build -g --emit c >/dev/null ;; esac
            done
            """)
        .prints("");
    assertThat(theServer()).isEqualTo(pid);
    for (String kind : List.of("task", "fd")) {
      assertThat(ws.shell("ls /proc/" + pid + "/" + kind).out().lines()).hasSizeBetween(1, 100);
    }
  }
}
