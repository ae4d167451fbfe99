package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Format particle against exact decimal arithmetic, on each side of its short cut's limits. */
final class DecimalsTest {
  private static final String PROGRAM =
      """
      link "console" as c
      link "json" as json
      link "math" as math
      loop
          emit ReadLine to c get { value as line }
          if line = null, break
          emit Parse { text = line } to json get { value as pair }
          emit Format { value = pair[0], decimals = pair[1] } to math get text
          emit Print { value = text.value } to c
      """;

  @Test
  void roundsToTheNearestAndTiesToEven(@TempDir Path directory) {
    var random = new Random(1);
    var numbers =
        new ArrayList<>(
            List.of(0.0, 0.5, 2.675, -0.001, 1e12, Math.nextDown(1e12), Double.MIN_VALUE));
    for (int i = 0; i < 200; i++) {
      numbers.add(Math.scalb(random.nextGaussian(), random.nextInt(110) - 60));
      numbers.add(Math.scalb((double) random.nextInt(4000) - 2000, -random.nextInt(9)));
    }
    var input = new StringBuilder();
    var expected = new ArrayList<String>();
    for (double number : numbers) {
      for (int decimals = 0; decimals <= 7; decimals++) {
        input.append(List.of(number, decimals)).append('\n');
        BigDecimal size =
            new BigDecimal(Math.abs(number)).setScale(decimals, RoundingMode.HALF_EVEN);
        expected.add((number < 0 ? "-" : "") + size.toPlainString());
      }
    }
    Workspace workspace = new Workspace(directory).sanitized().build(PROGRAM);
    assertThat(workspace.feed(input.toString(), "./program").succeeds().out().lines())
        .containsExactlyElementsOf(expected);
  }
}
