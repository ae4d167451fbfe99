package codelang.compiler.syntax;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.source.Span;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Text that is no token: how far it reaches, why it is wrong, and what to write instead. */
final class StrayText {
  private static final String CURLY_QUOTES = "“”„‘’«»";
  private static final String COMMENT_HELP = "a comment starts with '|'";
  private static final String RANGE_HELP =
      "to count, link \"arrays\" as arrays, then: emit Range { end = n } to arrays get r";
  static final String POWER_HELP =
      "link \"math\" as math, then: emit Pow { value = x, exponent = y } to math get r";

  private StrayText() {}

  /** The symbol that an ASCII spelling such as {@code <=} stands for, if it is one. */
  static @Nullable String symbolFor(String text) {
    return switch (text) {
      case "<=" -> "≤";
      case ">=" -> "≥";
      case "!=" -> "≠";
      case "==" -> "=";
      case "\\in" -> "∈";
      case "\\notin" -> "∉";
      case "\\cup" -> "∪";
      case "..." -> "…";
      default -> null;
    };
  }

  /**
   * Where a habit from another language that starts at {@code at} ends; {@code at} if none does.
   * None of these can occur in a valid program, even when its characters are tokens one by one.
   */
  static int endOfKnownMistake(String text, int at, boolean startsLine) {
    char next = at + 1 < text.length() ? text.charAt(at + 1) : '\n';
    return switch (text.charAt(at)) {
      case '<', '>', '!', '=', '*' -> next == '=' ? at + 2 : at;
      case '-' ->
          next == '-' && startsLine ? Characters.endOfLine(text, at) : next == '=' ? at + 2 : at;
      case '/' ->
          next == '/' || next == '*' ? Characters.endOfLine(text, at) : next == '=' ? at + 2 : at;
      case '#' -> Characters.endOfLine(text, at);
      case '.' -> text.startsWith("...", at) ? at + 3 : at;
      case '\\' -> Characters.endOfName(text, at + 1);
      default -> at;
    };
  }

  static Diagnostic diagnose(Token token) {
    return withEvidentFix(explain(token), token);
  }

  private static Diagnostic withEvidentFix(Diagnostic error, Token token) {
    String text = token.text();
    Span span = token.span();
    String symbol = symbolFor(text);
    if (symbol != null) {
      return error.withFix(span, symbol);
    } else if (text.startsWith("//") || text.startsWith("--")) {
      return error.withFix(span.first(2), "|");
    } else if (text.equals("||")) {
      return error.withFix(span, "or");
    } else if (span.file().text().startsWith("&&", span.start())) {
      return error.withFix(span.first(2), "and");
    }
    boolean endsLine = Characters.endOfLine(span.file().text(), span.start()) == span.end();
    return switch (text.charAt(0)) {
      case '#' -> error.withFix(span.first(1), "|");
      case '!' -> error.withFix(span, "not ");
      case ';' -> error.withFix(span, endsLine ? "" : ",");
      case ':' -> error.withFix(span, endsLine ? "" : " =");
      case '–', '—', '−' -> error.withFix(span, "-");
      case '“', '”', '„' -> error.withFix(span, "\"");
      default -> error;
    };
  }

  private static Diagnostic explain(Token token) {
    String text = token.text();
    String symbol = symbolFor(text);
    if (symbol != null) {
      return error(token, notAnOperator(text), "write '" + symbol + "', or run `code format`");
    }
    int first = text.codePointAt(0);
    if (Characters.isDigit(first)) {
      return error(token, "a number has at most one '.'", text.contains("..") ? RANGE_HELP : null);
    }
    if (CURLY_QUOTES.indexOf(first) >= 0) {
      return error(token, "a curly quote does not enclose a string", "write a straight quote: \"");
    }
    if (text.length() == 2 && text.endsWith("=") && first != '#') {
      return error(token, notAnOperator(text), "write 'x = x " + text.charAt(0) + " y'");
    }
    return switch (first) {
      case '"' -> error(token, "this string is never closed", null);
      case '|' -> error(token, notAnOperator(text), "write 'or'; a comment starts with one '|'");
      case '-' -> error(token, "a line cannot start with '--'", COMMENT_HELP);
      case '/' -> error(token, "unexpected '" + text.substring(0, 2) + "'", COMMENT_HELP);
      default -> error(token, "unexpected character " + describe(first), helpFor(first));
    };
  }

  private static @Nullable String helpFor(int character) {
    return switch (character) {
      case '#' -> COMMENT_HELP;
      case '%' -> "link \"math\" as math, then: emit Mod { value = x, by = y } to math get r";
      case '^' -> POWER_HELP;
      case '?' -> "assign one value, then the other under an 'if'";
      case '!' -> "write 'not'";
      case '&' -> "write 'and'";
      case ';' -> "a line break or a ',' separates statements";
      case ':' -> "an entry is written 'key = value', and nothing follows the header of a body";
      case '\'', '`' -> "a string is enclosed in double quotes";
      case '\\' -> "a statement cannot continue on the next line";
      case '–', '—', '−' -> "write a plain hyphen: -";
      case 0 -> "the file looks like UTF-16; save it as UTF-8";
      default -> null;
    };
  }

  /** Shows the character itself only if it can be seen, and its number unless it is ASCII. */
  static String describe(int character) {
    String number = String.format(Locale.ROOT, "U+%04X", character);
    int type = Character.getType(character);
    if (type == Character.CONTROL || type == Character.FORMAT || type == Character.UNASSIGNED) {
      return number;
    }
    String quote = character == '\'' ? "\"" : "'";
    String quoted = quote + Character.toString(character) + quote;
    return character < 0x80 ? quoted : quoted + " (" + number + ")";
  }

  private static String notAnOperator(String text) {
    return "'" + text + "' is not an operator";
  }

  private static Diagnostic error(Token token, String message, @Nullable String help) {
    return Diagnostic.error(token.span(), message).withHelp(help);
  }
}
