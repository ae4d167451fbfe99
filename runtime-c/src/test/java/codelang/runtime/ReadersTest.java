package codelang.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import codelang.harness.Checkout;
import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A short, seeded run of each libFuzzer target in {@code src/test/c/fuzz}. */
final class ReadersTest {
  /** Shared, so that the runtime is compiled once. */
  @TempDir static Path directory;

  @ParameterizedTest
  @CsvSource({
    "json, 30000,",
    "csv, 30000,",
    "dates, 5000,",
    "zones, 3000,",
    "keys, 2000,",
    "screen, 1000, vterm",
    "requests, 5000, libmicrohttpd",
    "responses, 2000, libcurl",
    "texts, 5000, expat libcmark-gfm libpcre2-8"
  })
  void fuzzingFindsNothing(String reader, int runs, String packages) {
    Workspace workspace = new Workspace(directory).needs("clang", "make");
    assumeTrue(
        packages == null || workspace.shell("pkg-config --exists " + packages).status() == 0,
        packages + " is not installed");
    String log =
        workspace
            .exec(
                "make",
                "-C",
                Checkout.ROOT.toString(),
                "fuzz-" + reader,
                "FUZZ_DIR=" + directory,
                "FUZZ_OPTIONS=-seed=1 -runs=" + runs)
            .succeeds()
            .err();
    assertThat(log).contains("Done " + runs + " runs");
  }
}
