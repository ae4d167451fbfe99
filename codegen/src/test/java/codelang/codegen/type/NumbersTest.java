package codelang.codegen.type;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

/** Whatever doubles really give lies in the set that inference computes for them. */
class NumbersTest {
  private static final double[] EDGES = {
    0, 1, 2, 3, 0.5, 1e-320, 0x1p31, 0x1p53 - 1, 0x1p53, 1e300, Double.POSITIVE_INFINITY, Double.NaN
  };

  private final Random random = new Random(7);

  private double edge() {
    return EDGES[random.nextInt(EDGES.length)] * (random.nextBoolean() ? 1 : -1);
  }

  private Numbers around(double member) {
    Numbers set = Numbers.of(member);
    for (int others = random.nextInt(3); others > 0; others--) {
      set = set.join(Numbers.of(edge()));
    }
    return set;
  }

  private static void assertHolds(Numbers set, double n, String what) {
    boolean holds = set != null && (Double.isNaN(n) ? set.nan() : Numbers.of(n).isWithin(set));
    assertThat(holds).as("%s gave %s", what, n).isTrue();
  }

  @Test
  void arithmeticIsSound() {
    for (int i = 0; i < 50_000; i++) {
      double a = edge();
      double b = edge();
      Numbers left = around(a);
      Numbers right = around(b);
      String operands = a + " and " + b;
      assertHolds(left.negate(), -a, "negating " + a);
      assertHolds(left.add(right), a + b, "adding " + operands);
      assertHolds(left.add(right.negate()), a - b, "subtracting " + operands);
      assertHolds(left.multiply(right), a * b, "multiplying " + operands);
      assertHolds(left.square(), a * a, "squaring " + a);
      assertHolds(left.widenedFrom(right), a, "widening " + a);
      if (b != 0) {
        assertHolds(left.divide(right), a / b, "dividing " + operands);
      }
      if (a < b) {
        assertHolds(left.below(right, true, false), a, "ordering " + operands);
        assertHolds(right.above(left, true, false), b, "ordering " + operands);
      }
    }
  }

  @Test
  void integersStopShortOfWhereDoublesRound() {
    assertThat(Numbers.of(0x1p53 - 1).isInteger()).isTrue();
    assertThat(Numbers.of(0x1p53).isInteger()).isFalse();
    assertThat(Numbers.of(-0.0).isInteger()).isFalse();
    assertThat(Numbers.integers(0, 5).multiply(Numbers.of(-1)).isInteger()).isFalse();
  }
}
