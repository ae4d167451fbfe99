package codelang.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Damages texts at random, to test what reads them. The property {@code mutants} makes a run
 * longer, and {@code seed} makes it different.
 */
public final class Mutator {
  private static final Pattern PIECE = Pattern.compile("\\w+| +|.", Pattern.DOTALL);

  /** Asserts what must hold of any input, and returns whether the reader accepted this one. */
  public interface Check {
    boolean accepts(String mutant) throws Exception;
  }

  private final Random random = new Random(Long.getLong("seed", 1));
  private final List<String> debris;

  /** Besides moving a text's own pieces about, it inserts those of {@code debris}. */
  public Mutator(String... debris) {
    this.debris = List.of(debris);
  }

  /** Checks {@code usual} mutants, and returns the share of them that was accepted. */
  public double check(int usual, List<String> originals, Check check) {
    int count = Integer.getInteger("mutants", usual);
    int accepted = 0;
    for (int i = 0; i < count; i++) {
      String mutant = mutate(pick(originals));
      try {
        accepted += check.accepts(mutant) ? 1 : 0;
      } catch (Exception | AssertionError e) {
        throw new AssertionError("mutant " + i + ":\n" + mutant, e);
      }
    }
    return (double) accepted / count;
  }

  private String mutate(String text) {
    List<String> original = PIECE.matcher(text).results().map(MatchResult::group).toList();
    var pieces = new ArrayList<>(original);
    for (int edits = 1 + random.nextInt(3); edits > 0 && !pieces.isEmpty(); edits--) {
      int at = random.nextInt(pieces.size());
      List<String> run = pieces.subList(at, Math.min(pieces.size(), at + 1 + random.nextInt(12)));
      switch (random.nextInt(8)) {
        case 0 -> pieces.remove(at);
        case 1 -> run.clear();
        case 2 -> pieces.addAll(random.nextInt(pieces.size()), List.copyOf(run));
        case 3 -> pieces.subList(at, pieces.size()).clear();
        case 4 -> pieces.set(at, pick(original));
        case 5 -> pieces.set(at, pick(random.nextBoolean() ? original : debris));
        default -> pieces.add(at, pick(debris));
      }
    }
    return String.join("", pieces);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
