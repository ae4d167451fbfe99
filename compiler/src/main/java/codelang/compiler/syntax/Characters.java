package codelang.compiler.syntax;

/** The classes of character that tokens are made of. */
public final class Characters {
  private Characters() {}

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  static boolean startsName(int c) {
    return c < 0x80
        ? c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z')
        : Character.isAlphabetic(c);
  }

  public static boolean startsClassName(String name) {
    return name.charAt(0) >= 'A' && name.charAt(0) <= 'Z';
  }

  public static boolean continuesName(int c) {
    return startsName(c)
        || (c < 0x80
            ? isDigit(c)
            : Character.isDigit(c) || Character.getType(c) == Character.OTHER_NUMBER);
  }

  /** Unicode's White_Space but for LF. Java's own test leaves out the no-break spaces. */
  public static boolean isBlank(char c) {
    if (c < 0x80) {
      return c == ' ' || (c >= '\t' && c <= '\r' && c != '\n');
    }
    return c == 0x85 || Character.isSpaceChar(c);
  }

  /** Whether a name starts at {@code offset}, which may be the end of the text. */
  static boolean nameStartsAt(String text, int offset) {
    return offset < text.length() && startsName(text.codePointAt(offset));
  }

  /** Where the run of name characters from {@code start} ends. */
  static int endOfName(String text, int start) {
    int end = start;
    while (end < text.length()) {
      char unit = text.charAt(end);
      int c = Character.isSurrogate(unit) ? text.codePointAt(end) : unit;
      if (!continuesName(c)) {
        break;
      }
      end += Character.charCount(c);
    }
    return end;
  }

  /** Where the line that holds {@code offset} ends, before its LF. */
  static int endOfLine(String text, int offset) {
    int end = text.indexOf('\n', offset);
    return end < 0 ? text.length() : end;
  }
}
