package codelang.compiler.syntax;

/** Abandons the statement being parsed. The error has already been recorded. */
final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  SyntaxError() {
    super(null, null, false, false);
  }
}
