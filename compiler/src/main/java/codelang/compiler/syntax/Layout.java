package codelang.compiler.syntax;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Prepares the lexer's tokens for one edition's parser. Comments and empty lines go, and every line
 * ends in one NEWLINE. Edition 1 gets its two keywords; edition 2 gets INDENT and DEDENT.
 */
public final class Layout {
  private final SourceFile file;
  private final List<Diagnostic> errors;
  private final List<Token> tokens = new ArrayList<>();
  private final Deque<Integer> openWidths = new ArrayDeque<>(List.of(0));
  private boolean previousLineHadTab;

  private Layout(SourceFile file, List<Diagnostic> errors) {
    this.file = file;
    this.errors = errors;
  }

  /** The tokens to parse, ending in END. Faults of indentation are added to {@code errors}. */
  public static List<Token> of(
      SourceFile file, List<Token> raw, Edition edition, List<Diagnostic> errors) {
    var layout = new Layout(file, errors);
    layout.addLines(raw, edition);
    return layout.tokens;
  }

  private void addLines(List<Token> raw, Edition edition) {
    int depth = 0;
    int lineStart = 0;
    boolean inLine = false;
    for (Token token : raw) {
      if (token.kind() == TokenKind.NEWLINE) {
        if (inLine) {
          mark(TokenKind.NEWLINE, endOfTokens());
        }
        inLine = false;
        lineStart = token.span().end();
      } else if (token.kind() != TokenKind.COMMENT) {
        if (!inLine && depth == 0 && edition == Edition.TWO) {
          indentTo(new Span(file, lineStart, token.span().start()));
        }
        inLine = true;
        depth = token.kind().depthAfter(depth);
        tokens.add(edition == Edition.ONE ? withEditionOneKeywords(token) : token);
      }
    }
    if (inLine) {
      mark(TokenKind.NEWLINE, endOfTokens());
    }
    for (int open = openWidths.size(); open > 1; open--) {
      mark(TokenKind.DEDENT, endOfTokens());
    }
    mark(TokenKind.END, endOfTokens());
  }

  private void indentTo(Span indentation) {
    int width = width(indentation);
    if (width > openWidths.element()) {
      openWidths.push(width);
      mark(TokenKind.INDENT, indentation.after());
    }
    while (width < openWidths.element()) {
      openWidths.pop();
      if (width <= openWidths.element()) {
        mark(TokenKind.DEDENT, indentation.after());
      } else {
        // The line stays in the inner body, so that those lined up with it draw no more errors.
        openWidths.push(width);
        errors.add(
            Diagnostic.error(indentation.after(), "this indentation matches no enclosing line"));
      }
    }
  }

  /** A run of lines indented by tabs is one mistake; the rest of it is read as editors show it. */
  private int width(Span indentation) {
    int width = 0;
    boolean hasTab = false;
    for (int at = indentation.start(); at < indentation.end(); at++) {
      boolean isTab = file.text().charAt(at) == '\t';
      if (isTab && !hasTab && !previousLineHadTab) {
        errors.add(
            Diagnostic.error(new Span(file, at, at + 1), "a tab cannot indent a line")
                .withHelp("indent with spaces")
                .withFix(indentation, indentation.text().replace("\t", "    ")));
      }
      hasTab |= isTab;
      width += isTab ? 4 : 1;
    }
    previousLineHadTab = hasTab;
    return width;
  }

  private static Token withEditionOneKeywords(Token token) {
    if (token.isWord("let")) {
      return new Token(TokenKind.LET, token.span(), token.text());
    }
    return token.isWord("export") ? new Token(TokenKind.EXPORT, token.span(), token.text()) : token;
  }

  private Span endOfTokens() {
    return tokens.isEmpty() ? new Span(file, 0, 0) : tokens.get(tokens.size() - 1).span().after();
  }

  private void mark(TokenKind kind, Span span) {
    tokens.add(new Token(kind, span, ""));
  }
}
