package codelang.compiler.format;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.source.SourceFile;
import codelang.compiler.syntax.Edition;
import codelang.compiler.syntax.Layout;
import codelang.compiler.syntax.Lexer;
import codelang.compiler.syntax.Parser;
import codelang.compiler.syntax.SyntaxFile;
import codelang.compiler.syntax.Token;
import codelang.compiler.syntax.TokenKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/**
 * Lays a file out from its tokens. It never joins or splits lines, so all it decides is each line's
 * indentation, the {@link Spacing} within it, and which blank lines stay.
 */
public final class Formatter {
  private static final String INDENT = "    ";

  private final StringBuilder out = new StringBuilder();

  /** The indentation levels of the lines of code that are still to be written. */
  private final Queue<Integer> levels;

  private TokenKind lastOfCode = TokenKind.NEWLINE;
  private boolean followsBlankLine;
  private boolean mayKeepBlankLine;

  private Formatter(Queue<Integer> levels) {
    this.levels = levels;
  }

  /** Returns the text to save. A file that does not parse is refused. */
  public static String format(SourceFile source) throws RefusedException {
    List<Token> tokens = Lexer.tokensWithAsciiSymbols(source);
    SyntaxFile parsed = Parser.parse(source, tokens);
    if (!parsed.errors().isEmpty() && parsed.edition() == Edition.TWO) {
      tokens = Commas.withoutThoseThatEndLines(tokens);
      parsed = Parser.parse(source, tokens);
    }
    if (!parsed.errors().isEmpty()) {
      throw new RefusedException(parsed.errors());
    }
    var formatter =
        new Formatter(levels(Layout.of(source, tokens, parsed.edition(), new ArrayList<>())));
    formatter.writeLines(tokens);
    // A string may end a line with a CR of its own, and reading the file takes one away.
    String text = formatter.out.toString().replace("\r\n", "\r\r\n");
    checkEdition(parsed, text);
    return text;
  }

  /** A file may be edition 1 only because its indentation is wrong for edition 2. */
  private static void checkEdition(SyntaxFile parsed, String text) throws RefusedException {
    SourceFile source = parsed.source();
    if (parsed.edition() == Edition.ONE
        && parsed.marker() == null
        && Parser.parse(new SourceFile(source.path(), source.displayPath(), text)).edition()
            != Edition.ONE) {
      throw new RefusedException(
          Diagnostic.error(
              null, "only its indentation makes it edition 1; add a 'let', or indent it by hand"));
    }
  }

  /** One level for each open body and bracket; a line that starts with a closer is one less. */
  private static Queue<Integer> levels(List<Token> laidOut) {
    var levels = new ArrayDeque<Integer>();
    int level = 0;
    boolean startsLine = true;
    for (Token token : laidOut) {
      switch (token.kind()) {
        case INDENT -> level++;
        case DEDENT -> level--;
        case NEWLINE -> startsLine = true;
        default -> {
          if (startsLine) {
            levels.add(token.kind().isCloser() ? level - 1 : level);
          }
          startsLine = false;
          level = token.kind().depthAfter(level);
        }
      }
    }
    return levels;
  }

  private void writeLines(List<Token> tokens) {
    int start = 0;
    for (int end = 0; end <= tokens.size(); end++) {
      if (end == tokens.size() || tokens.get(end).kind() == TokenKind.NEWLINE) {
        writeLine(tokens.subList(start, end));
        start = end + 1;
      }
    }
  }

  private void writeLine(List<Token> line) {
    if (line.isEmpty()) {
      followsBlankLine = true;
      return;
    }
    if (followsBlankLine && mayKeepBlankLine && !line.get(0).kind().isCloser()) {
      out.append('\n');
    }
    Token last = line.get(line.size() - 1);
    boolean hasComment = last.kind() == TokenKind.COMMENT;
    List<Token> code = hasComment ? line.subList(0, line.size() - 1) : line;
    // A comment on its own line takes the next line's level. END counts as a line, at level 0.
    out.append(INDENT.repeat(code.isEmpty() ? levels.element() : levels.remove()));
    Spacing.write(code, lastOfCode, out);
    if (hasComment) {
      out.append(code.isEmpty() ? "" : "  ").append(Spacing.withoutTrailingBlanks(last.text()));
    }
    out.append('\n');
    followsBlankLine = false;
    if (!code.isEmpty()) {
      lastOfCode = code.get(code.size() - 1).kind();
    }
    mayKeepBlankLine = code.isEmpty() || !lastOfCode.isOpener();
  }
}
