package codelang.compiler.syntax;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.source.SourceFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One parsed file.
 *
 * @param marker the token that makes it edition 1, if one does
 * @param errors why it does not parse, in text order; empty if it does
 */
public record SyntaxFile(
    SourceFile source,
    Edition edition,
    @Nullable Token marker,
    List<StmtNode> statements,
    List<Diagnostic> errors) {

  /** Adds to an error in this file the reason for its edition, which may be the real mistake. */
  public Diagnostic explainEdition(Diagnostic error) {
    if (edition == Edition.TWO) {
      return error;
    }
    if (marker == null) {
      Name again = Declarations.of(this).rebound();
      return error.withNote(
          again == null
              ? "this is an edition-1 file, because it is not valid in edition 2"
              : "binding '%s' again on line %s makes this an edition-1 file"
                  .formatted(again.text(), again.span().line()));
    }
    String sign = marker.kind() == TokenKind.ARROW ? "=> {" : marker.text();
    return error.withNote(
        "the '" + sign + "' on line " + marker.span().line() + " makes this an edition-1 file");
  }
}
