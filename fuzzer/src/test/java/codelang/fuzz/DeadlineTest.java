package codelang.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import codelang.codegen.pass.Workers;
import codelang.harness.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A compiler that hangs is reported, and does not hang the fuzzer. */
@Timeout(300)
final class DeadlineTest {
  private final Deadline deadline = new Deadline(Duration.ofSeconds(2));
  private final AtomicBoolean isReleased = new AtomicBoolean();
  @TempDir Path directory;

  @Test
  void aPassThatIgnoresInterruptsIsLeftBehindAndNamed() {
    try {
      assertThatThrownBy(
              () ->
                  deadline.meet(
                      new Workspace(directory), own -> Workers.onDeepStack(this::endlessPass)))
          .isInstanceOf(Deadline.Missed.class)
          .hasMessageStartingWith("not done after 2 s\nat ")
          .hasMessageContaining("DeadlineTest.endlessPass");
    } finally {
      isReleased.set(true);
    }
  }

  private boolean endlessPass() {
    while (!isReleased.get()) {
      Thread.onSpinWait();
    }
    return true;
  }

  @Test
  void theToolsOfALateBuildAreEndedAndNoOthers() throws Exception {
    var workspace = new Workspace(directory);
    var tool = new CompletableFuture<Process>();
    Process other = workspace.start("cat");
    try {
      assertThatThrownBy(
              () ->
                  deadline.meet(
                      workspace,
                      own -> {
                        tool.complete(own.start("cat"));
                        return tool.join().onExit().join();
                      }))
          .isInstanceOf(Deadline.Missed.class);
      assertThat(tool.get().waitFor()).as("ended by SIGKILL").isEqualTo(128 + 9);
      other.getOutputStream().close();
      assertThat(other.waitFor()).isZero();
    } finally {
      other.destroy();
      tool.getNow(other).destroy();
    }
  }

  @Test
  void aBuildThatNeverEndsIsADifferenceWithItsSeedAndItsFiles() {
    var workspace = new Workspace(directory).write("tools/cc", "#!/bin/sh\nexec sleep 600\n");
    workspace.exec("chmod", "+x", "tools/cc").succeeds();
    var log = new ByteArrayOutputStream();

    Fuzzer.Finding finding =
        new Campaign(7, 100, seed -> List.of(Build.DEFAULT), new PrintStream(log, true, UTF_8))
            .run(workspace.with("CC", workspace.path("tools/cc").toString()), 1, deadline)
            .orElseThrow();

    assertThat(log.toString(UTF_8))
        .startsWith("seed 7: BUILD_TOO_SLOW in the DEFAULT build")
        .containsOnlyOnce("not done after 2 s");
    Workspace expected = workspace.in("expected");
    Batch first = new Fuzzer(expected, deadline).generate(7).get(0);
    assertThat(finding.source()).isEqualTo(first.source());
    assertThat(workspace.read(Bundle.MAIN))
        .isEqualTo(new Bundle(first.source()).writeTo(expected).read(Bundle.MAIN));
  }
}
