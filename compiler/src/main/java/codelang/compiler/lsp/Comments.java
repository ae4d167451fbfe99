package codelang.compiler.lsp;

import codelang.compiler.source.Span;
import java.util.ArrayDeque;

/** The comments that document a definition. */
final class Comments {
  private Comments() {}

  /** The text of the comment lines just above a span's own, or "". */
  static String above(Span definition) {
    var lines = new ArrayDeque<String>();
    for (int line = definition.line() - 1; line >= 1; line--) {
      String text = definition.file().lineText(line).strip();
      if (!text.startsWith("|")) {
        break;
      }
      lines.push(text.substring(text.startsWith("| ") ? 2 : 1));
    }
    return String.join("\n", lines);
  }
}
