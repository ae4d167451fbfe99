package codelang.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import codelang.harness.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The stopwatch that all suites share. */
final class BenchTest {
  @TempDir Path directory;
  private Bench bench;

  @BeforeEach
  void makeBench() throws IOException, InterruptedException {
    var options =
        new Options(
            Checkout.LAUNCHER,
            Checkout.ROOT.resolve("bench/workloads"),
            3,
            Options.Size.SMALL,
            Options.Clock.WALL,
            List.of("nbody", "cals"),
            List.of());
    bench = new Bench(options, directory, System.out);
  }

  private Contender script(String name, String script) {
    return Contender.of(name, Command.in(directory, "sh", "-c", script));
  }

  @Test
  void contendersTakeTurnsToGoFirst() throws IOException, InterruptedException {
    var timings = bench.race(List.of(script("a", "printf a >>log"), script("b", "printf b >>log")));
    assertThat(timings.names()).containsExactly("a", "b");
    assertThatThrownBy(() -> timings.of("c")).hasMessage("c is not among the contenders [a, b]");
    assertThat(Files.readString(directory.resolve("log"))).isEqualTo("abbaab");
  }

  @Test
  void aWrongResultIsNeverTimed() {
    assertThatIOException()
        .isThrownBy(() -> bench.race(List.of(script("quick", "echo 41").printing("42\n"))))
        .withMessage("quick printed the wrong result: 41");
  }

  @Test
  void aFailedRunIsNeverTimed() {
    assertThatIOException()
        .isThrownBy(() -> bench.race(List.of(script("broken", "echo why >&2; exit 3"))))
        .withMessageEndingWith("ended with 3: why");
  }

  @Test
  void aMisspeltRowIsAnError() {
    assertThat(List.of("nbody", "calls")).filteredOn(bench::selects).containsExactly("nbody");
    assertThatIllegalArgumentException()
        .isThrownBy(bench::checkSelection)
        .withMessage("ONLY has 'cals', which is none of: nbody, calls");
  }

  @Test
  void theMedianIgnoresAnOutlier() {
    var samples = List.of(new Timing(9, 1), new Timing(1, 50), new Timing(2, 3), new Timing(3, 2));
    assertThat(Timing.median(samples)).isEqualTo(new Timing(2.5, 2.5));
  }
}
