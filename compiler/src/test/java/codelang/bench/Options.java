package codelang.bench;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * What {@code make bench} was asked for; mk/bench.mk describes each option.
 *
 * @param code the launcher of the compiler to measure
 * @param samples the samples/bench directory
 */
public record Options(
    Path code,
    Path samples,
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
  }

  static Options fromSystemProperties() {
    return new Options(
        Path.of(property("code")).toAbsolutePath(),
        Path.of(property("samples")).toAbsolutePath(),
        Integer.parseInt(property("runs")),
        Size.valueOf(property("size").toUpperCase(Locale.ROOT)),
        Clock.valueOf(property("clock").toUpperCase(Locale.ROOT)),
        list(property("only")),
        list(property("peers")));
  }

  /** Whether the row of this name is to be measured. */
  public boolean selects(String name) {
    return only.isEmpty() || only.contains(name);
  }

  private static String property(String name) {
    return System.getProperty("bench." + name, "");
  }

  private static List<String> list(String commaSeparated) {
    return Arrays.stream(commaSeparated.split(",")).filter(word -> !word.isEmpty()).toList();
  }
}
