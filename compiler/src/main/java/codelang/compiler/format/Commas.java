package codelang.compiler.format;

import codelang.compiler.syntax.Token;
import codelang.compiler.syntax.TokenKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** The commas that other languages put at the ends of lines, and edition 2 refuses. */
final class Commas {
  private Commas() {}

  /** A range keeps its comma, which a line may break around. */
  static List<Token> withoutThoseThatEndLines(List<Token> tokens) {
    var kept = new ArrayList<Token>(tokens.size());
    var opensRange = new ArrayDeque<Boolean>();
    for (int i = 0; i < tokens.size(); i++) {
      TokenKind kind = tokens.get(i).kind();
      if (kind.isOpener()) {
        opensRange.push(
            kind != TokenKind.OPEN_BRACE && i > 0 && tokens.get(i - 1).kind().endsOperand());
      } else if (kind.isCloser()) {
        opensRange.poll();
      }
      boolean inRange = Boolean.TRUE.equals(opensRange.peek());
      if (kind != TokenKind.COMMA || inRange || !endsLine(tokens, i)) {
        kept.add(tokens.get(i));
      }
    }
    return kept;
  }

  /** Straight after an operand, a comment that starts with two bars would be taken for an "or". */
  private static boolean endsLine(List<Token> tokens, int i) {
    if (i + 1 == tokens.size()) {
      return true;
    }
    Token next = tokens.get(i + 1);
    return next.kind() == TokenKind.NEWLINE
        || (next.kind() == TokenKind.COMMENT && !next.text().startsWith("||"));
  }
}
