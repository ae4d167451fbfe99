package codelang.compiler.cli;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Takes apart the warnings and errors that the compiler and a program write. */
final class Reports {
  /** A warning's first line, with the excerpt and help that follow it. */
  private static final Pattern WARNING =
      Pattern.compile("(?md)^warning:.*\n(?:(?: *-->|[ 0-9]+\\||help:|note:| += ).*\n)*+");

  private static final Pattern ERROR = Pattern.compile("(?md)^error: ");
  private static final Pattern AFTER_MESSAGE = Pattern.compile("\n(?: +--> |help: |note: )");

  private Reports() {}

  static String warnings(String text) {
    return WARNING.matcher(text).results().map(MatchResult::group).collect(Collectors.joining());
  }

  static String withoutWarnings(String text) {
    return WARNING.matcher(text).replaceAll("");
  }

  /**
   * The message of the error that ended a program, without the source that it quotes, its notes, or
   * what the program wrote before. A program that gives up in its own words has those as message.
   */
  static String lastMessage(String text) {
    int start = ERROR.matcher(text).results().mapToInt(MatchResult::end).max().orElse(0);
    return AFTER_MESSAGE.split(text.substring(start), 2)[0];
  }
}
