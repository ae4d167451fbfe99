package codelang.compiler.lsp;

import codelang.compiler.diagnostic.Fix;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.format.Formatter;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.Lexer;
import codelang.compiler.syntax.Token;
import java.util.List;

/** The edits that {@code code format} would make, to a whole file or to what was just typed. */
final class Formatting {
  /** The last characters of the ASCII spellings of symbols. */
  static final List<String> TRIGGERS = List.of("=", "n", "p", ".");

  private Formatting() {}

  /** One edit, of just the lines that differ, so that marks and folds outside them stay. */
  static List<Fix> whole(SourceFile file) {
    String text = file.text();
    String formatted;
    try {
      formatted = Formatter.format(file);
    } catch (RefusedException shownAsDiagnostics) {
      return List.of();
    }
    if (formatted.equals(text)) {
      return List.of();
    }
    int most = Math.min(text.length(), formatted.length());
    int same = 0;
    while (same < most && text.charAt(same) == formatted.charAt(same)) {
      same++;
    }
    int start = file.lineStart(file.lineAt(same));
    int sameAtEnd = 0;
    while (start + sameAtEnd < most
        && text.charAt(text.length() - sameAtEnd - 1)
            == formatted.charAt(formatted.length() - sameAtEnd - 1)) {
      sameAtEnd++;
    }
    int lineEnd = text.indexOf('\n', text.length() - sameAtEnd);
    int kept = lineEnd < 0 ? 0 : text.length() - lineEnd - 1;
    var span = new Span(file, start, text.length() - kept);
    return List.of(new Fix(span, formatted.substring(start, formatted.length() - kept)));
  }

  /** Turns a spelling such as {@code <=} that ends at the cursor into its symbol. */
  static List<Fix> typed(SourceFile file, int offset) {
    // What follows the cursor could lengthen the token, as `\in` before a name would.
    List<Token> tokens =
        Lexer.tokensWithAsciiSymbols(file.withText(file.text().substring(0, offset)));
    if (tokens.isEmpty()) {
      return List.of();
    }
    Token last = tokens.get(tokens.size() - 1);
    return last.span().end() == offset && !last.text().equals(last.span().text())
        ? List.of(new Fix(new Span(file, last.span().start(), offset), last.text()))
        : List.of();
  }
}
