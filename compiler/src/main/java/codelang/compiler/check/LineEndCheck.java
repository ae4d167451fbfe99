package codelang.compiler.check;

import codelang.compiler.check.Finding.Code;
import codelang.compiler.diagnostic.Diagnostic.Severity;
import codelang.compiler.resolve.Program;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.Lexer;
import codelang.compiler.syntax.Token;
import codelang.compiler.syntax.TokenKind;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds a file whose lines end in a lone CR. To the language that is one line, so its first comment
 * hides all the rest, and what is left may well be a valid program.
 */
final class LineEndCheck {
  private static final String MESSAGE =
      "this comment hides the rest of the file, whose lines end in CR; save it with LF or CR LF";

  private LineEndCheck() {}

  static List<Finding> of(Program program) {
    var findings = new ArrayList<Finding>();
    for (SourceFile file : program.files()) {
      if (!file.text().contains("\r") || file.text().stripTrailing().contains("\n")) {
        continue;
      }
      for (Token token : Lexer.tokens(file)) {
        if (token.kind() == TokenKind.COMMENT && token.text().stripTrailing().contains("\r")) {
          Span comment = token.span();
          findings.add(
              new Site(comment, null).finding(Code.LINE_ENDS, Severity.WARNING, comment, MESSAGE));
        }
      }
    }
    return findings;
  }
}
