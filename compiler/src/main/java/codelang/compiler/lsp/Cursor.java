package codelang.compiler.lsp;

import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.Characters;
import codelang.compiler.syntax.Edition;
import codelang.compiler.syntax.Lexer;
import codelang.compiler.syntax.Recovery;
import codelang.compiler.syntax.Token;
import codelang.compiler.syntax.TokenKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The statement that is being typed, as tokens, since it will not parse. In {@code if a, emit B} it
 * is the {@code emit} alone.
 */
final class Cursor {
  /** These never stand in brackets, so a line that starts with one closes any left open. */
  private static final Set<TokenKind> STATEMENT_KEYWORDS =
      EnumSet.of(
          TokenKind.EMIT,
          TokenKind.IF,
          TokenKind.LOOP,
          TokenKind.RETURN,
          TokenKind.ASSERT,
          TokenKind.LINK,
          TokenKind.UNLINK);

  private final SourceFile file;
  private final Edition edition;
  private final List<Token> tokens;
  private final Span word;
  private final List<Token> before = new ArrayList<>();
  private final List<Token> after = new ArrayList<>();

  /** The indices in {@link #before} of the brackets that are open at the cursor. */
  private final Deque<Integer> openers = new ArrayDeque<>();

  private @Nullable Token text;
  private int end;

  Cursor(SourceFile file, Edition edition, int offset) {
    this.file = file;
    this.edition = edition;
    this.tokens = Lexer.tokens(file);
    int start = offset;
    while (start > 0 && Characters.continuesName(file.text().codePointBefore(start))) {
      start = file.text().offsetByCodePoints(start, -1);
    }
    this.word = new Span(file, start, offset);
    this.end = offset;
    int next = 0;
    for (; next < tokens.size() && isPassed(tokens.get(next)); next++) {
      pass(next);
    }
    if (next < tokens.size() && tokens.get(next).span().start() < offset) {
      Token current = tokens.get(next++);
      text = isText(current) ? current : null;
      end = current.span().end();
    }
    if (text != null && Recovery.unclosedQuote(tokens) != null) {
      end = file.lineStart(word.line()) + word.lineText().length();
    } else {
      takeRest(next);
    }
  }

  private boolean isPassed(Token token) {
    boolean reachesCursor = token.span().end() == word.end();
    boolean hasNoCloser = isText(token) && token.kind() != TokenKind.STRING;
    return token.span().end() <= word.start() && !(reachesCursor && hasNoCloser);
  }

  private static boolean isText(Token token) {
    return token.kind() == TokenKind.COMMENT || token.text().startsWith("\"");
  }

  private void pass(int i) {
    Token token = tokens.get(i);
    TokenKind kind = token.kind();
    boolean startsLine = i > 0 && tokens.get(i - 1).kind() == TokenKind.NEWLINE;
    if (startsLine && STATEMENT_KEYWORDS.contains(kind)) {
      before.clear();
      openers.clear();
    }
    if (openers.isEmpty() && endsStatement(i)) {
      before.clear();
    } else if (kind != TokenKind.COMMENT) {
      if (kind.isOpener()) {
        openers.push(before.size());
      } else if (kind.isCloser()) {
        openers.poll();
      }
      before.add(token);
    }
  }

  private boolean endsStatement(int i) {
    TokenKind first = before.isEmpty() ? null : before.get(0).kind();
    return switch (tokens.get(i).kind()) {
      case NEWLINE, ARROW, CLOSE_BRACE -> true;
      case COMMA -> first != TokenKind.LOOP || before.size() != 2;
      case OPEN_BRACE ->
          edition == Edition.ONE
              && (first == null || first == TokenKind.IF || first == TokenKind.LOOP);
      default -> false;
    };
  }

  private void takeRest(int from) {
    int depth = openers.size();
    for (int i = from; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      TokenKind kind = token.kind();
      if (kind == TokenKind.COMMENT) {
        continue;
      }
      boolean startsLine = i > from && tokens.get(i - 1).kind() == TokenKind.NEWLINE;
      if (depth == 0
          ? kind == TokenKind.NEWLINE || kind.isCloser()
          : startsLine && kind != TokenKind.NEWLINE && isPastBrackets(token)) {
        return;
      }
      depth = kind.depthAfter(depth);
      after.add(token);
      end = kind == TokenKind.NEWLINE ? end : token.span().end();
    }
  }

  private boolean isPastBrackets(Token first) {
    return STATEMENT_KEYWORDS.contains(first.kind())
        || Recovery.endsBracket(first, before.isEmpty() ? after.get(0) : before.get(0));
  }

  /** The part of a name that is already typed; often empty. */
  Span word() {
    return word;
  }

  /** The string or comment that the cursor is in, if it is in one. */
  @Nullable Token text() {
    return text;
  }

  /** The statement's tokens up to the word. */
  List<Token> before() {
    return before;
  }

  /** The statement's tokens after the word. */
  List<Token> after() {
    return after;
  }

  /** The index in {@link #before} of the innermost open bracket, or -1. */
  int opener() {
    return openers.isEmpty() ? -1 : openers.element();
  }

  int statementStart() {
    return !before.isEmpty()
        ? before.get(0).span().start()
        : text != null ? text.span().start() : word.start();
  }

  /** The file with a stray character for the statement, so that all the rest of it parses. */
  SourceFile withoutStatement() {
    return file.withText(
        file.text().substring(0, statementStart()) + "?" + file.text().substring(end));
  }
}
