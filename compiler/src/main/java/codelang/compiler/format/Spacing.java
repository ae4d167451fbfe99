package codelang.compiler.format;

import codelang.compiler.syntax.Characters;
import codelang.compiler.syntax.Token;
import codelang.compiler.syntax.TokenKind;
import java.util.List;

/** The blanks within one line: a single space between tokens, but for the exceptions here. */
final class Spacing {
  private Spacing() {}

  /** Writes a line of code. {@code above} is the kind of token that ends the one before it. */
  static void write(List<Token> line, TokenKind above, StringBuilder out) {
    for (int i = 0; i < line.size(); i++) {
      if (i > 0 && (drawsWarning(line, i, above) ? isApart(line, i) : needsSpace(line, i))) {
        out.append(' ');
      }
      out.append(line.get(i).text());
    }
  }

  static String withoutTrailingBlanks(String comment) {
    int end = comment.length();
    while (Characters.isBlank(comment.charAt(end - 1))) {
      end--;
    }
    return comment.substring(0, end);
  }

  /**
   * Whether the gap before token {@code i} is what {@code code check} warns of, and so must stay:
   * in a {@code - b} that starts a later element of an array, or the lack of one in {@code --n}.
   */
  private static boolean drawsWarning(List<Token> line, int i, TokenKind above) {
    if (line.get(i - 1).kind() != TokenKind.MINUS) {
      return false;
    }
    if (isApart(line, i)) {
      return i == 1 && (above.endsOperand() || above == TokenKind.COMMA);
    }
    return line.get(i).kind() == TokenKind.MINUS && line.get(i + 1).kind() != TokenKind.NUMBER;
  }

  private static boolean isApart(List<Token> line, int i) {
    return line.get(i - 1).span().end() < line.get(i).span().start();
  }

  private static boolean needsSpace(List<Token> line, int i) {
    return !isTight(line, i) || wouldFuse(line, i);
  }

  /** Whether token {@code i} follows the one before it without a space. */
  private static boolean isTight(List<Token> line, int i) {
    Token before = line.get(i - 1);
    boolean opens =
        switch (before.kind()) {
          case DOT, OPEN_BRACKET, OPEN_PAREN -> true;
          case MINUS -> i == 1 || expectsOperand(line, i - 2);
          default -> false;
        };
    return opens
        || switch (line.get(i).kind()) {
          case DOT, COMMA, CLOSE_BRACKET, CLOSE_PAREN -> true;
          case CLOSE_BRACE -> before.kind() == TokenKind.OPEN_BRACE;
          case OPEN_BRACKET -> before.kind().endsOperand();
          case OPEN_PAREN -> before.kind().endsOperand() && !before.isWord("of");
          default -> false;
        };
  }

  /** A number would swallow a dot, and no line may start with two minus signs. */
  private static boolean wouldFuse(List<Token> line, int i) {
    TokenKind before = line.get(i - 1).kind();
    TokenKind kind = line.get(i).kind();
    return (before == TokenKind.NUMBER && kind == TokenKind.DOT)
        || (i == 1 && before == TokenKind.MINUS && kind == TokenKind.MINUS);
  }

  /** Whether a minus after token {@code i} is unary. Outside a type, "of" is a name like any. */
  private static boolean expectsOperand(List<Token> line, int i) {
    return switch (line.get(i).kind()) {
      case NAME -> line.get(i).isWord("of") && i > 0 && line.get(i - 1).kind() == TokenKind.NAME;
      case OPEN_PAREN, OPEN_BRACKET, OPEN_BRACE, COMMA, ARROW, PLUS_EQUAL -> true;
      case IN, NOT_IN, UNION -> true;
      case EQUAL, NOT_EQUAL, LESS, GREATER, LESS_EQUAL, GREATER_EQUAL -> true;
      case PLUS, MINUS, STAR, SLASH -> true;
      case ASSERT, RETURN, EMIT, IF, LOOP, OVER, TO, GET, AND, OR, NOT -> true;
      default -> false;
    };
  }
}
