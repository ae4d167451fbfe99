package codelang.compiler.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import codelang.compiler.install.Fetcher.Limits;
import codelang.compiler.install.Fetcher.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The limits of one download, and its progress bar. */
class FetcherTest {
  @AutoClose private final ReleaseServer server = new ReleaseServer();

  FetcherTest() throws IOException {}

  private byte[] fetch(Limits limits, Progress progress) throws IOException {
    return new Fetcher().fetch(URI.create(server.url("/file")), limits, progress);
  }

  /** This only reads the URLs; no request is made. */
  @ParameterizedTest
  @CsvSource({
    "http://localhost:1/, true",
    "http://127.9.0.255/, true",
    "'http://[::1]/', true",
    "https://host.invalid/, true",
    "http://host.invalid/, false",
    "http://127.0.0.1.invalid/, false",
    "http://localhost@host.invalid/, false",
    "file:///file, false",
    "ftp://localhost/, false"
  })
  void plainHttpStaysOnThisMachine(String url, boolean allowed) {
    assertThat(Fetcher.objection(URI.create(url)).isEmpty()).isEqualTo(allowed);
  }

  @Test
  void aBodyThatStallsEndsAtTheDeadline() {
    server.promise("/file", 100, new byte[10], /* hangsUp= */ false);
    assertThatIOException()
        .isThrownBy(() -> fetch(new Limits(Duration.ofSeconds(1), 1), Progress.NONE))
        .withMessage("it took more than 1 s");
  }

  @Test
  void theSizeIsLimitedWhetherOrNotItIsAnnounced() throws IOException {
    server.serve("/file", new byte[1 << 20]);
    assertThat(fetch(Limits.MANIFEST, Progress.NONE)).hasSize(1 << 20);
    for (long announced : new long[] {0, 1L << 40}) {
      server.promise("/file", announced, new byte[announced == 0 ? (1 << 20) + 1 : 1], true);
      assertThatIOException()
          .isThrownBy(() -> fetch(Limits.MANIFEST, Progress.NONE))
          .withMessage("it is larger than 1 MiB");
    }
  }

  @Test
  void theBarFillsAndIsThenErased() throws IOException {
    server.serve("/file", new byte[500_000]);
    var terminal = new StringWriter();
    try (var bar = new ProgressBar(new PrintWriter(terminal), "m.so")) {
      fetch(Limits.ASSET, bar);
    }
    assertThat(terminal.toString())
        .contains("-] ")
        .endsWith("m.so [" + "#".repeat(24) + "] 100% 0.5 MB\r\033[K");
  }
}
