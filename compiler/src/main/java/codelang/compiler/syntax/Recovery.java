package codelang.compiler.syntax;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses text that is being typed. A bracket or a string that is not closed yet takes the rest of
 * the file with it, so this guesses where it ends, and gives the tree of the mended text.
 */
public final class Recovery {
  private Recovery() {}

  /**
   * As {@link Parser#parse}. The guesses are made only for a file that has errors, and keeps them.
   */
  public static SyntaxFile parse(SourceFile source) {
    List<Token> tokens = Lexer.tokens(source);
    SyntaxFile strict = Parser.parse(source, tokens);
    if (strict.errors().isEmpty()) {
      return strict;
    }
    List<Diagnostic> errors = strict.errors();
    List<Token> mended = tokens;
    Span quote = unclosedQuote(tokens);
    if (quote != null) {
      errors = List.of(StrayText.diagnose(new Token(TokenKind.STRAY, quote, "\"")));
      mended = withoutRestOfLine(quote);
    }
    mended = withBracketsClosed(mended);
    if (mended.equals(tokens)) {
      return strict;
    }
    SyntaxFile guess = Parser.parse(source, mended);
    return new SyntaxFile(source, guess.edition(), guess.marker(), guess.statements(), errors);
  }

  /**
   * If the file ends inside a string, the quote that is likeliest to lack its partner: that of the
   * first string to run past its line.
   */
  public static @Nullable Span unclosedQuote(List<Token> tokens) {
    if (tokens.isEmpty() || !isUnclosedString(tokens.get(tokens.size() - 1))) {
      return null;
    }
    for (Token token : tokens) {
      if (isUnclosedString(token)
          || (token.kind() == TokenKind.STRING && token.text().contains("\n"))) {
        return token.span().first(1);
      }
    }
    return null;
  }

  private static boolean isUnclosedString(Token token) {
    return token.kind() == TokenKind.STRAY && token.text().startsWith("\"");
  }

  /** The file's tokens, were the quote the start of a comment. */
  private static List<Token> withoutRestOfLine(Span quote) {
    SourceFile source = quote.file();
    var text = new StringBuilder(source.text());
    text.setCharAt(quote.start(), '|');
    var tokens = new ArrayList<Token>();
    for (Token token : Lexer.tokens(source.withText(text.toString()))) {
      var span = new Span(source, token.span().start(), token.span().end());
      tokens.add(new Token(token.kind(), span, token.text()));
    }
    return tokens;
  }

  /** Closes each bracket that nothing closes, after the lines that are indented under it. */
  private static List<Token> withBracketsClosed(List<Token> tokens) {
    Deque<Token> unmatched = unmatchedOpeners(tokens);
    if (unmatched.isEmpty()) {
      return tokens;
    }
    var mended = new ArrayList<Token>();
    var open = new ArrayDeque<Token>();
    int endOfCode = 0;
    for (Token token : tokens) {
      TokenKind kind = token.kind();
      if (kind == TokenKind.NEWLINE || kind == TokenKind.COMMENT) {
        mended.add(token);
        continue;
      }
      boolean startsLine = endOfCode < mended.size();
      while (startsLine && !open.isEmpty() && endsBracket(token, open.element())) {
        mended.add(endOfCode, closer(open.pop(), mended.get(endOfCode - 1)));
        endOfCode++;
      }
      if (token.equals(unmatched.peekLast())) {
        open.push(unmatched.removeLast());
      }
      mended.add(token);
      endOfCode = mended.size();
    }
    return mended;
  }

  private static Deque<Token> unmatchedOpeners(List<Token> tokens) {
    var open = new ArrayDeque<Token>();
    for (Token token : tokens) {
      if (token.kind().isOpener()) {
        open.push(token);
      } else if (token.kind().isCloser()) {
        open.poll();
      }
    }
    return open;
  }

  /** Whether a line that starts with {@code first} looks to be past the bracket's contents. */
  public static boolean endsBracket(Token first, Token opener) {
    return !first.kind().isCloser() && indentation(first) <= indentation(opener);
  }

  private static int indentation(Token token) {
    SourceFile file = token.span().file();
    int start = file.lineStart(token.span().line());
    int end = start;
    while (end < token.span().start() && Characters.isBlank(file.text().charAt(end))) {
      end++;
    }
    return end - start;
  }

  private static Token closer(Token opener, Token last) {
    TokenKind kind =
        switch (opener.kind()) {
          case OPEN_PAREN -> TokenKind.CLOSE_PAREN;
          case OPEN_BRACKET -> TokenKind.CLOSE_BRACKET;
          default -> TokenKind.CLOSE_BRACE;
        };
    return new Token(kind, last.span().after(), "");
  }
}
