package codelang.bench;

import java.util.Map;
import java.util.Set;

/** The outcome of a race: the median timing of each contender. */
public record Timings(Map<String, Timing> byName) {
  public Set<String> names() {
    return byName.keySet();
  }

  public Timing of(String name) {
    Timing timing = byName.get(name);
    if (timing == null) {
      throw new IllegalArgumentException(name + " is not among the contenders " + names());
    }
    return timing;
  }

  public double seconds(String name) {
    return of(name).seconds();
  }
}
