package codelang.compiler.diagnostic;

import java.util.List;

/** The program is refused. This is the user's mistake, so it carries no stack trace. */
public final class RefusedException extends Exception {
  /** The most errors that one build reports. */
  public static final int MAX_ERRORS = 20;

  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> diagnostics;

  /** Keeps the first {@link #MAX_ERRORS} of {@code diagnostics}, which must not be empty. */
  public RefusedException(List<Diagnostic> diagnostics) {
    super(diagnostics.get(0).message(), null, false, false);
    this.diagnostics =
        List.copyOf(diagnostics.subList(0, Math.min(diagnostics.size(), MAX_ERRORS)));
  }

  public RefusedException(Diagnostic diagnostic) {
    this(List.of(diagnostic));
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
