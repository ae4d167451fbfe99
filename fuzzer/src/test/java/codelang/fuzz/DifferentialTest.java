package codelang.fuzz;

import static org.junit.jupiter.api.Assertions.fail;

import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A short campaign with a fixed seed; {@code make fuzz} runs a long one. */
final class DifferentialTest {
  @Test
  void buildsAgreeWithTheInterpreter(@TempDir Path directory) {
    new Campaign(1, 300, Campaign::usualBuilds, System.out)
        .run(new Workspace(directory), 1, Deadline.USUAL)
        .ifPresent(finding -> fail("This program shows a difference:\n\n" + finding));
  }
}
