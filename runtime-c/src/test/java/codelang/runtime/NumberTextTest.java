package codelang.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Numbers to text against exact arithmetic, and text to numbers against the JDK. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class NumberTextTest {
  private static final BigDecimal HALF = new BigDecimal("0.5");

  private Workspace workspace;

  @BeforeAll
  void build(@TempDir Path directory) {
    workspace = CoreSuites.build(directory, "-O1 -fsanitize=undefined -fno-sanitize-recover=all");
  }

  private List<String> convert(List<String> lines) {
    String input = String.join("\n", lines) + "\n";
    List<String> results =
        workspace.feed(input, "./suites", "numbers").succeeds().out().lines().toList();
    assertThat(results.size()).isEqualTo(lines.size());
    return results;
  }

  private List<String> write(List<Double> numbers) {
    return convert(numbers.stream().map(n -> "#" + bits(n)).toList());
  }

  private static String bits(double number) {
    return Long.toHexString(Double.doubleToRawLongBits(number));
  }

  @Test
  void writesTheSpecialFormsAndBreaksTiesUpwards() {
    double infinity = Double.POSITIVE_INFINITY;
    assertThat(write(List.of(0.0, -0.0, infinity, -infinity, Double.NaN, -2.5e-8, 0x1p50 + 0.25)))
        .containsExactly("0", "-0", "inf", "-inf", "NaN", "-0.000000025", "1125899906842624.3");
  }

  @Test
  void writesAMillionDoublesAsExactArithmeticDoes() {
    var random = new Random(1);
    var numbers = new ArrayList<Double>(List.of(Double.MAX_VALUE));
    for (int i = -1073; i <= 1023; i++) {
      addWithNeighbours(numbers, Math.scalb(1.0, i));
    }
    for (int i = -323; i <= 308; i++) {
      addWithNeighbours(numbers, Double.parseDouble("1e" + i));
    }
    for (int batch = 0; batch < 10; batch++, numbers.clear()) {
      while (numbers.size() < 100_000) {
        numbers.add(anyPositive(random));
      }
      List<String> texts = write(numbers);
      for (int i = 0; i < numbers.size(); i++) {
        checkShortest(numbers.get(i), texts.get(i));
      }
    }
  }

  private static void addWithNeighbours(List<Double> numbers, double number) {
    numbers.addAll(List.of(Math.nextDown(number), number, Math.nextUp(number)));
  }

  /** Any bits; everyday sizes; short decimals; and a few binary places, where the ties are. */
  private static double anyPositive(Random random) {
    return switch (random.nextInt(4)) {
      case 0 -> Double.longBitsToDouble(random.nextLong(1, 0x7ffL << 52));
      case 1 -> Math.scalb(1 + random.nextDouble(), random.nextInt(-40, 80));
      case 2 -> random.nextInt(1, 10_000_000) / Math.pow(10, random.nextInt(12));
      default -> Math.scalb((double) random.nextLong(1, 1L << 53), -random.nextInt(8));
    };
  }

  /** With one digit fewer nothing reads back, and with this many the text is the best that does. */
  private static void checkShortest(double number, String text) {
    var interval = Interval.around(number);
    int digits = new BigDecimal(text).stripTrailingZeros().precision();
    String shorter = digits == 1 ? "" : interval.best(digits - 1);
    if (!shorter.isEmpty() || !text.equals(interval.best(digits))) {
      throw new AssertionError(Double.toHexString(number) + " was written as " + text);
    }
  }

  /** The decimals that read back as one double; its ends do if the double is even. */
  private record Interval(BigDecimal low, BigDecimal exact, BigDecimal high, boolean closed) {
    static Interval around(double number) {
      var exact = new BigDecimal(number);
      return new Interval(
          exact.subtract(new BigDecimal(number - Math.nextDown(number)).multiply(HALF)),
          exact,
          exact.add(new BigDecimal(Math.ulp(number)).multiply(HALF)),
          Double.doubleToLongBits(number) % 2 == 0);
    }

    /** The nearest decimal inside with so many digits, the larger on a tie; empty if none. */
    String best(int digits) {
      for (var mode : List.of(RoundingMode.HALF_UP, RoundingMode.DOWN, RoundingMode.UP)) {
        BigDecimal candidate = exact.round(new MathContext(digits, mode));
        int side = Math.min(candidate.compareTo(low), high.compareTo(candidate));
        if (side > 0 || (side == 0 && closed)) {
          return candidate.stripTrailingZeros().toPlainString();
        }
      }
      return "";
    }
  }

  @Test
  void readsTheNearestDouble() {
    var random = new Random(2);
    var texts =
        new ArrayList<>(
            List.of("+7", "7.", "-.25", "007", "-0", "2e-400", "0e99999999999999999999", "1E+308"));
    for (int i = 0; i < 20_000; i++) {
      double number = anyPositive(random);
      BigDecimal halfway = Interval.around(number).low();
      texts.add(Double.toString(number));
      texts.add(halfway.toString());
      texts.add(halfway.add(halfway.ulp().movePointLeft(900)).toString());
      texts.add(halfway.round(new MathContext(random.nextInt(15, 22))).toString());
      texts.add(random.nextLong(1L << random.nextInt(1, 63)) + "e" + random.nextInt(-345, 289));
    }
    List<String> results = convert(texts);
    for (int i = 0; i < texts.size(); i++) {
      assertThat(results.get(i)).as(texts.get(i)).isEqualTo(bits(Double.parseDouble(texts.get(i))));
    }
  }

  @Test
  void refusesWhatIsNotAFiniteNumber() {
    assertThat(convert(List.of("", ".", "-", "1e", "1e+", " 1", "1,5", "0x10", "NaN", "1.8e308")))
        .containsOnly("no");
  }
}
