package codelang.compiler.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Keeps a user's text from meaning anything to a shell or to make. */
public final class Quoting {
  private Quoting() {}

  /** Tells whether {@code word} needs no quoting anywhere. */
  public static boolean isPlain(String word) {
    return word.matches("[\\p{L}\\p{N}_./+,@-]+");
  }

  /** Returns a command line that a shell splits into these words. */
  public static String shell(List<String> words) {
    return words.stream()
        .map(
            word -> isPlain(word.replace('=', '_')) ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }

  /** Returns these words as they are written in a recipe. */
  static String recipe(List<String> words) {
    words.forEach(Quoting::refuseLineBreak);
    return shell(words).replace("$", "$$");
  }

  /** Returns a file's name as it is written before a rule's colon. */
  static String target(String name) {
    return makeName(name, " \t#:*?[%");
  }

  /** Returns a file's name as it is written after a rule's colon. */
  static String prerequisite(String name) {
    return makeName(name, " \t#:*?[|");
  }

  private static String makeName(String name, String escaped) {
    refuseLineBreak(name);
    var text = new StringBuilder(name.startsWith("~") ? "./" : "");
    int backslashes = 0;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (escaped.indexOf(c) >= 0) {
        text.append("\\".repeat(backslashes + 1)).append(c);
      } else {
        // Make looks for = and ; before it expands the line, and for ; once more afterwards.
        text.append(
            switch (c) {
              case '$' -> "$$";
              case '=' -> "$(strip =)";
              case ';' -> "$(strip \\;)";
              default -> String.valueOf(c);
            });
      }
      backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return text.toString();
  }

  private static void refuseLineBreak(String text) {
    if (text.contains("\n")) {
      throw new Failure("error: make cannot handle the line break in '" + text + "'");
    }
  }

  /** Returns the prerequisites of the one rule that a C compiler's {@code -MD} wrote. */
  static List<String> readPrerequisites(String rule) {
    var names = new ArrayList<String>();
    String list = rule.substring(rule.indexOf(':') + 1).replace("\\\n", " ").strip();
    for (String word : list.split("(?<!\\\\)\\s+", -1)) {
      names.add(word.replaceAll("\\\\([ \t#:])", "$1").replace("$$", "$"));
    }
    return names;
  }
}
