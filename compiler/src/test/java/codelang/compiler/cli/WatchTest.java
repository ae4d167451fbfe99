package codelang.compiler.cli;

import static codelang.compiler.cli.Running.await;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Programs;
import codelang.harness.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class WatchTest {
  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory);
    ws = ws.with("CODE_SERVER", "1").with("XDG_RUNTIME_DIR", ws.in("run").path("").toString());
  }

  @AfterEach
  void stop() {
    ws.launch("server", "stop").prints("");
  }

  /** As editors do: in one step, by renaming. */
  private void save(String name, String text) {
    ws.write("draft", text).exec("mv", "draft", name).succeeds();
  }

  private static void awaitRounds(Running watch, int count) {
    await(count + " rounds", () -> watch.err().split("waiting for a change", -1).length > count);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1"})
  void runRestartsTheProgramAndOutlivesMistakes(String server) {
    ws.write("main.code", Programs.CONSOLE + "link \"part\"\nemit ReadLine to term\n");
    ws.write("part.code", Programs.saying("one"));
    try (var watch = new Running(ws.with("CODE_SERVER", server), "code", "run", "--watch")) {
      await("the program", () -> watch.out().equals("one\n"));
      List<ProcessHandle> first = watch.handle().children().toList();
      save("part.code", "link \"absent\"\n");
      await("the refusal", () -> watch.err().contains("status 1"));
      assertThat(first).hasSize(1).noneMatch(ProcessHandle::isAlive);
      save("absent.code", Programs.saying("two"));
      await("the new program", () -> watch.out().equals("one\ntwo\n"));

      List<ProcessHandle> last = watch.handle().children().toList();
      watch.handle().destroy();
      assertThat(watch.finish().status()).isEqualTo(143);
      assertThat(last).hasSize(1).noneMatch(ProcessHandle::isAlive);
    }
  }

  @Test
  void buildFollowsTheHeadersOfAModuleThatFails() {
    ws.write("main.code", "link \"m.c\" as m\nemit Ask to m get n\nassert n = 2\n");
    ws.write("m.h", "#error not yet\n");
    ws.write(
        "m.c",
        """
        #include "code_module.h"
        #include "m.h"
        static void ask(CodeValue *out, const CodeValue *particle) { code_number(out, N); }
        CODE_MODULE({"Ask", ask})
        """);
    try (var watch = new Running(ws, "code", "build", "-o", "out", "--watch")) {
      awaitRounds(watch, 1);
      assertThat(watch.err()).contains("not yet");
      save("m.h", "#define N 2\n");
      awaitRounds(watch, 2);
      ws.exec("./out").prints("");
    }
  }

  @Test
  void testFindsNewFiles() {
    ws.write("tests/a.code", "assert true\n");
    try (var watch = new Running(ws, "code", "test", "--watch")) {
      awaitRounds(watch, 1);
      ws.write("tests/notes.txt", "");
      save("tests/b.code", "assert false\n");
      awaitRounds(watch, 2);
      assertThat(watch.out()).containsOnlyOnce("1 passed, 0 failed").contains("1 passed, 1 failed");
    }
  }

  @Test
  void buildWaitsForHeadersThatAreMissing() {
    ws.write("main.code", "link \"m.c\" as m\n").write("include/other.h", "");
    ws.write(
        "m.c",
        """
        #include "code_module.h"
        #include "m.h"
        static void ask(CodeValue *out, const CodeValue *particle) { code_number(out, N); }
        CODE_MODULE({"Ask", ask})
        """);
    Workspace searching = ws.with("CPATH", ws.path("include").toString());
    try (var watch = new Running(searching, "code", "build", "-o", "out", "--watch")) {
      awaitRounds(watch, 1);
      save("m.h", "#include <misspelt.h>\n");
      await("the second header", () -> watch.err().contains("misspelt.h"));
      save("m.h", "#include <number.h>\n");
      await("the third header", () -> watch.err().matches("(?s).*number\\.h.*waiting.*"));
      save("include/number.h", "#define N 2\n");
      await("the build", () -> watch.err().contains("status 0"));
      ws.exec("./out").prints("");
    }
  }

  @Test
  void testWaitsForADirectoryThatHasGone() {
    ws.write("tests/a.code", "assert true\n");
    try (var watch = new Running(ws, "code", "test", "--watch")) {
      awaitRounds(watch, 1);
      ws.write("tests/b.code", "assert true\n").shell("mv tests away").succeeds();
      await("the loss", () -> watch.err().matches("(?s).*no tests/ directory.*waiting.*"));
      ws.shell("mv away tests").succeeds();
      await("the tests", () -> watch.out().contains("2 passed, 0 failed"));
    }
  }

  @Test
  void testFindsAFileThatTakesThePlaceOfAnEditorsLock() {
    ws.write("tests/a.code", "assert true\n").write("tests/.#b.code", "assert false\n");
    try (var watch = new Running(ws, "code", "test", "--watch")) {
      awaitRounds(watch, 1);
      ws.shell("mv 'tests/.#b.code' tests/b.code").succeeds();
      awaitRounds(watch, 2);
      assertThat(watch.out()).containsSubsequence("1 passed, 0 failed", "FAIL  tests/b.code");
    }
  }

  @Test
  void checkWaitsForAFileThatHasGone() {
    ws.write("main.code", "x = 1\n");
    try (var watch = new Running(ws, "code", "check", "main.code", "--watch")) {
      awaitRounds(watch, 1);
      ws.shell("rm main.code").succeeds();
      awaitRounds(watch, 2);
      save("main.code", "x = nowhere\n");
      awaitRounds(watch, 3);
      assertThat(watch.out()).contains("no such file", "nowhere");
    }
  }

  @Test
  void aMistakeInTheCommandEndsIt() {
    ws.launch("build", "--watch", "--nonsense").failsWith("unknown argument '--nonsense'");
  }
}
