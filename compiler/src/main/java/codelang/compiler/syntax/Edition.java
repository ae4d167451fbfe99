package codelang.compiler.syntax;

/** The two syntaxes of the language. Each file is in one of them. */
public enum Edition {
  /** Bodies in braces, and {@code let}. */
  ONE,
  /** Bodies by indentation. */
  TWO
}
