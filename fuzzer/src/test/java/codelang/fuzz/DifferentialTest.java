package codelang.fuzz;

import static org.junit.jupiter.api.Assertions.fail;

import codelang.compiler.testing.Workspace;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A short campaign with a fixed seed; {@code make fuzz} sets the properties for a long one. */
final class DifferentialTest {
  @Test
  void buildsAgreeWithTheInterpreter(@TempDir Path directory) {
    long seed = Long.getLong("fuzz.seed", 1);
    long count = Long.getLong("fuzz.count", 300);
    int threads = Integer.getInteger("fuzz.jobs", 1);
    new Campaign(seed, count, builds(), System.out)
        .run(new Workspace(directory), threads)
        .ifPresent(finding -> fail("This program shows a difference:\n\n" + finding));
  }

  private static LongFunction<List<Build>> builds() {
    String names = System.getProperty("fuzz.builds", "").toUpperCase(Locale.ROOT);
    if (names.isEmpty()) {
      return Campaign::usualBuilds;
    }
    List<Build> builds = Arrays.stream(names.split(",")).map(Build::valueOf).toList();
    return seed -> builds;
  }
}
