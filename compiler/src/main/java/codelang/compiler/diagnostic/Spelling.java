package codelang.compiler.diagnostic;

import org.jspecify.annotations.Nullable;

/** Finds the name that a misspelt one was meant to be. */
public final class Spelling {
  /** Nobody mistypes a longer name, and comparing two takes the product of their lengths. */
  private static final int LONGEST_NAME = 100;

  private Spelling() {}

  /**
   * The best guess for a name that is known to be wrong: the nearest within an edit distance of a
   * third of its length, or two. Ties go to the first in alphabetical order.
   */
  public static @Nullable String nearest(String name, Iterable<String> known) {
    int bestDistance = Math.max(2, name.codePointCount(0, name.length()) / 3);
    String best = null;
    for (String candidate : known) {
      int distance = distance(name, candidate, bestDistance, 2);
      if (distance > 0
          && (distance < bestDistance
              || (distance == bestDistance && (best == null || candidate.compareTo(best) < 0)))) {
        best = candidate;
        bestDistance = distance;
      }
    }
    return best;
  }

  /**
   * Whether a name that may well be right looks like a slip for another: they differ only in case,
   * or by at most {@code edits} edits and swaps. Short names and numbered ones, such as {@code dx}
   * and {@code dy} or {@code row1} and {@code row2}, differ that little on purpose.
   */
  public static boolean isSlipFor(String name, String other, int edits) {
    if (Math.max(name.length(), other.length()) < 4 || name.equals(other)) {
      return false;
    }
    return name.equalsIgnoreCase(other)
        || (distance(name, other, edits, 1) <= edits
            && !withoutDigits(name).equals(withoutDigits(other)));
  }

  /** The help line that offers {@code suggestion}, if there is one. */
  public static @Nullable String didYouMean(@Nullable String suggestion) {
    return suggestion == null ? null : "did you mean '" + suggestion + "'?";
  }

  private static String withoutDigits(String name) {
    var letters = new StringBuilder();
    for (int at = 0; at < name.length(); at++) {
      if (!Character.isDigit(name.charAt(at))) {
        letters.append(name.charAt(at));
      }
    }
    return letters.toString();
  }

  /** A rough set of a name's characters. One edit changes at most two of its bits. */
  private static long letters(String name) {
    long set = 0;
    for (int at = 0; at < name.length(); at++) {
      set |= 1L << (name.charAt(at) % Long.SIZE);
    }
    return set;
  }

  /** The edit distance, or some number above {@code limit} if it is above that. */
  private static int distance(String a, String b, int limit, int swapCost) {
    if (Math.abs(a.length() - b.length()) > limit
        || a.length() > LONGEST_NAME
        || Long.bitCount(letters(a) ^ letters(b)) > 2 * limit) {
      return limit + 1;
    }
    int[] twoAbove = new int[b.length() + 1];
    int[] above = new int[b.length() + 1];
    int[] row = new int[b.length() + 1];
    for (int j = 0; j <= b.length(); j++) {
      row[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      int[] spare = twoAbove;
      twoAbove = above;
      above = row;
      row = spare;
      row[0] = i;
      int least = i;
      for (int j = 1; j <= b.length(); j++) {
        int replace = above[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        row[j] = Math.min(replace, Math.min(above[j], row[j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], twoAbove[j - 2] + swapCost);
        }
        least = Math.min(least, row[j]);
      }
      if (least > limit) {
        return least;
      }
    }
    return row[b.length()];
  }
}
