package codelang.compiler.check;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.testing.Checkout;
import codelang.compiler.testing.Outcome;
import codelang.compiler.testing.Samples;
import codelang.compiler.testing.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every sample and workload is in the standard layout and draws no finding, not even a warning. */
class SamplesAreCleanTest {
  private final Workspace checkout = new Workspace(Checkout.ROOT);

  static List<Path> files() throws IOException {
    return Samples.exemplary();
  }

  @ParameterizedTest
  @MethodSource("files")
  void isFormatted(Path file) {
    checkout.code("format", "--check", file.toString()).prints("");
  }

  @ParameterizedTest
  @MethodSource("files")
  void drawsNoFinding(Path file) {
    Outcome outcome = checkout.code("check", file.toString());
    assertThat(outcome.out()).contains("\"diagnostics\": []");
  }
}
