package codelang.compiler.source;

/**
 * How large a program may be. Each limit is far above real use, and is there so that no input can
 * exhaust the compiler's memory, stack or time. docs/limits.md lists them.
 */
public final class Limits {
  /** Bytes in one file, and characters in all linked files, each counted every time it runs. */
  public static final int SOURCE_SIZE = 16 << 20;

  /** Brackets, bodies and prefix operators inside one another; the parser recurses on these. */
  public static final int NESTING = 1_000;

  /** The height of an expression's tree; a chain such as {@code a + b + c} grows it too. */
  public static final int EXPRESSION_DEPTH = 10_000;

  /** The length of a chain of files that link one another, not counting the entry file. */
  public static final int LINK_DEPTH = 200;

  /** Top-level links in a program, those of a file counted every time it runs. */
  public static final int LINKS = 10_000;

  private Limits() {}
}
