package codelang.compiler.syntax;

import codelang.compiler.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Guesses from the tokens around an unexpected one what was meant, where the grammar cannot. */
final class Slips {
  private Slips() {}

  /** The help for the unexpected token at {@code position}, if its mistake is a common one. */
  static @Nullable String helpAt(List<Token> tokens, int position) {
    Token found = tokens.get(position);
    if (found.span().lineText().indexOf('\r') >= 0) {
      return "this line has a lone CR; save the file with one kind of line end";
    }
    if (position == 0 || found.kind() == TokenKind.END) {
      return null;
    }
    Token previous = tokens.get(position - 1);
    Token next = tokens.get(position + 1);
    if (previous.kind() == TokenKind.STRING && previous.text().contains("\n")) {
      Span string = previous.span();
      return touch(previous, found)
          ? "the string that starts on line " + string.line() + " may lack its closing quote"
          : null;
    }
    return switch (found.kind()) {
      case NAME ->
          previous.kind() == TokenKind.NUMBER && touch(previous, found)
              ? "a number is digits and at most one '.', with no exponent, '_' or prefix"
              : null;
      case DOT ->
          next.kind() == TokenKind.NUMBER && touch(found, next)
              ? "write '0." + next.text() + "'"
              : null;
      case STAR -> previous.kind() == TokenKind.STAR ? StrayText.POWER_HELP : null;
      case PLUS -> next.kind() == TokenKind.PLUS ? "to add one, write 'x += 1'" : null;
      case IS -> "test a kind or a class with '∈', and a value with '='";
      default -> null;
    };
  }

  private static boolean touch(Token first, Token second) {
    return first.span().end() == second.span().start();
  }
}
