package codelang.compiler.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The variables that the C compiler obeys, from the list that the launcher has too. */
final class Variables {
  private static final String MARK = " object";
  private static final List<String> PATTERNS = readPatterns();

  private Variables() {}

  /** Returns {@code NAME=value} for each one that is set, in order. */
  static List<String> ofObjects(Environment environment) {
    var assignments = new ArrayList<String>();
    environment
        .variables()
        .forEach(
            (name, value) -> {
              if (matters(name)) {
                assignments.add(name + "=" + value);
              }
            });
    assignments.sort(null);
    return assignments;
  }

  private static boolean matters(String name) {
    for (String pattern : PATTERNS) {
      int length = pattern.endsWith("*") ? pattern.length() - 1 : -1;
      if (length < 0 ? name.equals(pattern) : name.regionMatches(0, pattern, 0, length)) {
        return true;
      }
    }
    return false;
  }

  private static List<String> readPatterns() {
    try (InputStream list =
        Objects.requireNonNull(Variables.class.getResourceAsStream("variables.txt"))) {
      return new String(list.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#") && line.endsWith(MARK))
          .map(line -> line.substring(0, line.length() - MARK.length()))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
