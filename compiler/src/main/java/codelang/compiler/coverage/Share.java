package codelang.compiler.coverage;

import java.util.Collection;

/** How many lines, branches or handlers were reached, out of how many. */
record Share(long reached, long all) {
  static Share of(Collection<Long> counts) {
    return new Share(counts.stream().filter(count -> count > 0).count(), counts.size());
  }

  Share plus(Share other) {
    return new Share(reached + other.reached, all + other.all);
  }

  /** The percentage is rounded down, so that 100% means all. */
  @Override
  public String toString() {
    return all == 0 ? "-" : reached + "/" + all + " " + 100 * reached / all + "%";
  }
}
