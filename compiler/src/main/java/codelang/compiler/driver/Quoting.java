package codelang.compiler.driver;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps a user's text from meaning anything to a shell or to make. */
public final class Quoting {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");

  /** Make takes a name that ends in a parenthesis for a member of an archive. */
  private static final Pattern BEYOND_MAKE = Pattern.compile("[\\t-\\r]|[ \\\\)]\\z");

  private static final Pattern BEYOND_NINJA = Pattern.compile("[\\t-\\r\\\\]|:\\z");

  /** What make reads as something else at the start of a name, or as all of it. */
  private static final Pattern NEEDS_DIRECTORY = Pattern.compile("~.*|define|undefine");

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

  /** Tells whether make has any way to name this file as a prerequisite. */
  static boolean canBePrerequisite(String name) {
    return !BEYOND_MAKE.matcher(name).find();
  }

  /** Make expands wildcards first, and then finds a bare {@code %} in what they matched. */
  static boolean canBeTarget(String name) {
    return canBePrerequisite(name) && !(name.contains("%") && WILDCARD.matcher(name).find());
  }

  /** Returns a file's name as it is written before a rule's colon. */
  static String target(String name) {
    // "&:" is the mark of grouped targets.
    return makeName(name, " \t#:%") + (name.endsWith("&") ? " " : "");
  }

  /** Returns a file's name as it is written after a rule's colon. */
  static String prerequisite(String name) {
    return makeName(name, " \t#:|");
  }

  /** Tells whether Ninja and CMake have a way to name this file in a depfile. */
  static boolean canBeInNinja(String name) {
    return !BEYOND_NINJA.matcher(name).find();
  }

  /** Returns a file's name as it is written anywhere in a depfile of Ninja or CMake. */
  static String ninja(String name) {
    return name.replace(" ", "\\ ").replace("#", "\\#").replace("$", "$$");
  }

  private static String makeName(String name, String escaped) {
    refuseLineBreak(name);
    // Only a name with a wildcard goes through glob(3), to which every backslash is an escape.
    String word = WILDCARD.matcher(name).find() ? name.replaceAll("[*?\\[\\\\]", "\\\\$0") : name;
    var text = new StringBuilder(NEEDS_DIRECTORY.matcher(name).matches() ? "./" : "");
    int backslashes = 0;
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if (escaped.indexOf(c) >= 0) {
        text.append("\\".repeat(backslashes + 1)).append(c);
      } else {
        // Make looks for = and ; before it expands the line, and for ; once more afterwards.
        text.append(
            switch (c) {
              case '$' -> "$$";
              case '=' -> "$(strip =)";
              case ';' -> "\\".repeat(backslashes) + "$(strip \\;)";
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
}
