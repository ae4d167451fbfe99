package codelang.compiler.syntax;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.source.Limits;
import codelang.compiler.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the parts of the parser share: the place in the tokens, the nesting and the errors. */
final class TokenCursor {
  private final List<Token> tokens;
  private final Edition edition;
  private final List<Diagnostic> errors = new ArrayList<>();
  private int position;
  private int nesting;
  private boolean hasGivenUp;

  TokenCursor(List<Token> tokens, Edition edition) {
    this.tokens = tokens;
    this.edition = edition;
  }

  boolean isEditionOne() {
    return edition == Edition.ONE;
  }

  List<Diagnostic> errors() {
    return errors;
  }

  Token peek() {
    return tokens.get(position);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(position + ahead, tokens.size() - 1));
  }

  boolean at(TokenKind kind) {
    return peek().kind() == kind;
  }

  /** Takes the next token. END is never passed. */
  Token advance() {
    Token token = peek();
    position += token.kind() == TokenKind.END ? 0 : 1;
    return token;
  }

  boolean accept(TokenKind kind) {
    boolean found = at(kind);
    if (found) {
      advance();
    }
    return found;
  }

  Token expect(TokenKind kind) {
    return at(kind) ? advance() : expect(kind, "'" + kind.spelling() + "'");
  }

  Token expect(TokenKind kind, String expected) {
    if (!at(kind)) {
      throw unexpected(expected, null);
    }
    return advance();
  }

  /** The span from {@code first} through the last token taken. */
  Span since(Token first) {
    return first.span().through(tokens.get(position - 1).span());
  }

  // Lists. In edition 2:  opener [NL] [ item { ( NL | [NL] "," ) item } [NL] ] closer
  // In edition 1 the comma is required, and may end a line.

  /** Just after an opener: whether there is an item. If not, the closer is taken. */
  boolean startList(TokenKind closer) {
    accept(TokenKind.NEWLINE);
    return !accept(closer);
  }

  /** Just after an item: whether there is another. If not, the closer is taken. */
  boolean continueList(Token opener, TokenKind closer, boolean mayEndInComma) {
    boolean brokeLine = accept(TokenKind.NEWLINE);
    if (accept(closer)) {
      return false;
    }
    if (!at(TokenKind.COMMA)) {
      if (brokeLine && !isEditionOne() && !endsEveryList(peek().kind())) {
        return true;
      }
      throw unclosed(opener, "',' or '" + closer.spelling() + "'");
    }
    Token comma = advance();
    boolean endsLine = accept(TokenKind.NEWLINE);
    boolean endsList = accept(closer);
    if (endsLine && !isEditionOne()) {
      reportCommaAtEndOfLine(comma);
    } else if (endsList && !mayEndInComma) {
      reportComma(comma, "a ',' cannot come before the closing bracket", "remove it");
    }
    return !endsList;
  }

  private static boolean endsEveryList(TokenKind kind) {
    return kind == TokenKind.END || kind == TokenKind.DEDENT || kind.isCloser();
  }

  void reportCommaAtEndOfLine(Token comma) {
    reportComma(comma, "a ',' cannot end a line", "remove it; the line break separates already");
  }

  private void reportComma(Token comma, String message, String help) {
    report(Diagnostic.error(comma.span(), message).withHelp(help).withFix(comma.span(), ""));
  }

  /** Takes {@code closer}, which may be on the next line. */
  void close(Token opener, TokenKind closer) {
    accept(TokenKind.NEWLINE);
    if (!accept(closer)) {
      throw unclosed(opener, "'" + closer.spelling() + "'");
    }
  }

  // Nesting.

  /** Counts one more level of the parser's own recursion, until {@link #leave}. */
  void enter() {
    if (++nesting > Limits.NESTING) {
      report(peek().span(), "nesting is deeper than the limit of " + Limits.NESTING, null);
      giveUp();
      throw new SyntaxError();
    }
  }

  boolean canNest() {
    return nesting < Limits.NESTING;
  }

  void leave() {
    nesting--;
  }

  // Errors.

  /** Records an error that does not keep the parser from going on. */
  void report(Span span, String message, @Nullable String help) {
    report(Diagnostic.error(span, message).withHelp(help));
  }

  private void report(Diagnostic error) {
    if (!hasGivenUp) {
      errors.add(error);
    }
    if (errors.size() >= RefusedException.MAX_ERRORS) {
      giveUp();
    }
  }

  private void giveUp() {
    hasGivenUp = true;
    position = tokens.size() - 1;
  }

  /** Records an error, and returns the exception that abandons the statement. */
  SyntaxError fail(Span span, String message, @Nullable String help) {
    report(span, message, help);
    return new SyntaxError();
  }

  /** Fails at the next token. */
  SyntaxError unexpected(String expected, @Nullable String help) {
    Token found = peek();
    if (found.kind() == TokenKind.STRAY) {
      report(StrayText.diagnose(found));
      return new SyntaxError();
    }
    String slip = Slips.helpAt(tokens, position);
    return fail(
        found.span(),
        "expected " + expected + ", found " + found.describe(),
        slip == null ? help : slip);
  }

  /** Fails at the next token, pointing back to a bracket on an earlier line. */
  SyntaxError unclosed(Token opener, String expected) {
    int line = opener.span().line();
    boolean isFar = line != peek().span().line();
    return unexpected(
        expected, isFar ? "the '" + opener.text() + "' on line " + line + " is still open" : null);
  }

  // Recovery.

  /** Where a statement starts. */
  record Mark(int position, int nesting) {}

  Mark mark() {
    return new Mark(position, nesting);
  }

  /**
   * Moves to the end of the abandoned statement that started at {@code start}: the first line break
   * outside its brackets, or the end of the body it is in. Returns all its tokens.
   */
  List<Token> skipStatement(Mark start) {
    nesting = start.nesting();
    int depth = 0;
    int end = start.position();
    for (; tokens.get(end).kind() != TokenKind.END; end++) {
      TokenKind kind = tokens.get(end).kind();
      boolean endsLine = kind == TokenKind.NEWLINE && depth == 0;
      boolean endsBody =
          isEditionOne() ? kind == TokenKind.CLOSE_BRACE && depth == 0 : kind == TokenKind.DEDENT;
      if ((endsLine || endsBody) && end >= position && end > start.position()) {
        break;
      }
      depth = kind.depthAfter(depth);
    }
    position = end;
    return tokens.subList(start.position(), end);
  }
}
