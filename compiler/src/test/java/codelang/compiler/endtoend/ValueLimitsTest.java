package codelang.compiler.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Values that outgrow a limit, or memory, in programs whose memory and time are capped. */
final class ValueLimitsTest {
  @TempDir Path directory;

  private static Outcome runCapped(Workspace workspace, int megabytes) {
    return workspace.shell("ulimit -v " + megabytes * 1024 + " && ulimit -t 60 && ./program");
  }

  @Test
  void aStringPastTheLimitIsAFailureThatChangesNothing() {
    Workspace workspace =
        new Workspace(directory)
            .build(
                """
                link "console" as term
                text = "0123456789abcdef"
                Double => text += text
                Splice { part } =>
                    text = "$text$part"
                loop
                    emit Double to this get doubled
                    if doubled ∈ Exception, break
                emit Splice { part = text } to this get spliced
                assert spliced ∈ Exception
                emit Length { value = text } to core get size
                emit Print { value = "$size.value: $spliced.message" } to term
                text += text
                """);
    String message = "string too long — the limit is 2147418112 bytes";
    Outcome outcome = runCapped(workspace, 3000).failsWith("error: " + message, "main.code:13:");
    assertThat(outcome.out()).isEqualTo("1073741824: " + message + "\n");
  }

  /** The zeros are never written, so they take address space but no memory. */
  @Test
  void anArrayMayReachTheLimitButNotPassIt() {
    Workspace workspace =
        new Workspace(directory)
            .build(
                """
                link "arrays" as arrays
                link "console" as term
                Extend { flags, more } => return Extended { flags = flags + more }
                emit Fill { item = false, count = 2147418112 } to arrays get { value as flags }
                assert flags[length - 1] = false
                loop more over [true, [true], flags]
                    emit Extend { flags = flags, more = more } to this get extended
                    emit Print { value = extended.message } to term
                flags += true
                """);
    String message = "array or object too large — the limit is 2147418112 items";
    Outcome outcome = runCapped(workspace, 3000).failsWith("error: " + message, "main.code:9:");
    assertThat(outcome.out()).isEqualTo((message + "\n").repeat(3));
  }

  @Test
  void runningOutOfMemoryIsOneLineAfterTheOutputSoFar() {
    Workspace workspace =
        new Workspace(directory)
            .build(
                """
                link "console" as term
                link "env" as env
                emit Get { name = "GROW" } to env get { value as grow }
                emit Print { value = "started" } to term
                text = "ab"
                list = [0.5]
                chain = null
                table = {}
                i = 0
                loop
                    if grow = "string", text += text
                    if grow = "array", list += list
                    if grow = "chain", chain = { next = chain }
                    if grow = "object", table["k$i"] = i
                    if grow = "rendering", list = [list, list]
                    if grow = "rendering" and i = 60 or i < 0, break
                    i += 1
                emit Print { value = "$text $list $chain $table" } to term
                """);
    for (String grow : new String[] {"string", "array", "chain", "object", "rendering"}) {
      assertThat(runCapped(workspace.with("GROW", grow), 100))
          .as(grow)
          .isEqualTo(new Outcome(1, "started\n", "error: out of memory\n"));
    }
  }

  @Test
  void aQueueRunsInBoundedMemory() {
    Workspace workspace =
        new Workspace(directory)
            .build(
                """
                queue = [0.5, 0.5, 0.5]
                loop
                    queue += queue[length - 1] + 1
                    queue = queue[1, length)
                    if queue[0] > 10000000, break
                """);
    runCapped(workspace, 30).prints("");
  }
}
