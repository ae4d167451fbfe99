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
 * Finds a comment with a lone CR in it, in a file whose other lines end in LF. An editor may show
 * what follows the CR as a line of code.
 */
final class LineEndCheck {
  private static final String MESSAGE =
      "this comment goes on past a lone CR; save the file with one kind of line end";

  private LineEndCheck() {}

  static List<Finding> of(Program program) {
    var findings = new ArrayList<Finding>();
    for (SourceFile file : program.files()) {
      if (!file.text().contains("\r")) {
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
