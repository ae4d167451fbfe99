package codelang.compiler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.testing.Outcome;
import codelang.compiler.testing.Programs;
import codelang.compiler.testing.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
  void aDroppedFailureIsShownUnderAnOk() {
    ws.write("named.txt", "Check => assert false\nemit Check to this\n");
    assertThat(ws.code("test", "named.txt").succeeds().out())
        .startsWith("ok    named.txt\n      warning:")
        .contains("named.txt:1:10")
        .endsWith("\n\n1 passed, 0 failed\n");
  }

  @Test
  void neitherATimeoutNorAMissingCompilerIsTheFailureThatWasExpected() {
    ws.write("fail_endless.code", Programs.CONSOLE + "loop, " + Programs.print("\"y\""));
    assertThat(ws.code("test", ".", "--timeout", "0.2").out())
        .contains("timed out after 0.2 s", "0 passed, 1 failed");
    assertThat(ws.with("CC", "missing").code("test", ".").out())
        .contains("'missing'", "0 passed, 1 failed");
  }

  @Test
  void anEmptyDirectoryIsNoFailure() {
    ws.in("tests");
    ws.code("test").prints("no *.code fixtures found\n");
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
