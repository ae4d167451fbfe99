package codelang.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** The generator's only source of chance, so that a seed decides everything. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  boolean percent(int chance) {
    return below(100) < chance;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  int between(int least, int most) {
    return least + below(most - least + 1);
  }

  <T> T pick(List<T> options) {
    return options.get(below(options.size()));
  }

  String word(String... options) {
    return pick(List.of(options));
  }

  /** Like {@link #pick}, but later options are the likelier. */
  <T> T pickLate(List<T> options) {
    return options.get(Math.max(below(options.size()), below(options.size())));
  }

  <T> Choice<T> choice() {
    return new Choice<>();
  }

  /** Weighted alternatives, of which only the chosen one is evaluated. */
  final class Choice<T> {
    private final List<Supplier<T>> tickets = new ArrayList<>();

    Choice<T> or(int weight, Supplier<T> option) {
      for (int i = 0; i < weight; i++) {
        tickets.add(option);
      }
      return this;
    }

    T get() {
      return pick(tickets).get();
    }
  }
}
