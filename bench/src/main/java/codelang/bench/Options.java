package codelang.bench;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/**
 * What {@code make bench} was asked for; mk/bench.mk describes each option.
 *
 * @param code the launcher of the compiler to measure
 * @param workloads the bench/workloads directory
 */
public record Options(
    Path code,
    Path workloads,
    int runs,
    Size size,
    Clock clock,
    List<String> only,
    List<String> peers) {

  /** Small is a quick check and useless as a timing; large is ten times the work of full. */
  public enum Size {
    SMALL,
    FULL,
    LARGE
  }

  /** Processor time is the steadier on a busy machine; published figures are wall time. */
  public enum Clock {
    WALL,
    CPU
  }

  public Options {
    if (runs < 1) {
      throw new IllegalArgumentException("RUNS must be at least 1");
    }
    requireAmong("PEERS", peers, WorkloadSet.PEERS);
  }

  static Options fromSystemProperties() {
    return new Options(
        Path.of(property("code")).toAbsolutePath(),
        Path.of(property("workloads")).toAbsolutePath(),
        Integer.parseInt(property("runs")),
        choice("size", Size.values()),
        choice("clock", Clock.values()),
        list(property("only")),
        list(property("peers")));
  }

  /** Refuses a misspelt value of a make variable, which would otherwise just measure less. */
  static void requireAmong(String variable, List<String> given, Collection<String> known) {
    for (String name : given) {
      if (!known.contains(name)) {
        throw new IllegalArgumentException(
            variable + " has '" + name + "', which is none of: " + String.join(", ", known));
      }
    }
  }

  private static <E extends Enum<E>> E choice(String name, E[] constants) {
    List<String> known =
        Arrays.stream(constants).map(it -> it.name().toLowerCase(Locale.ROOT)).toList();
    String given = property(name).toLowerCase(Locale.ROOT);
    requireAmong(name.toUpperCase(Locale.ROOT), List.of(given), known);
    return constants[known.indexOf(given)];
  }

  static String property(String name) {
    return System.getProperty("bench." + name, "");
  }

  private static List<String> list(String commaSeparated) {
    return Arrays.stream(commaSeparated.split(",")).filter(word -> !word.isEmpty()).toList();
  }
}
