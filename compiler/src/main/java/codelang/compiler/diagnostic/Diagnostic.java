package codelang.compiler.diagnostic;

import codelang.compiler.source.Span;
import org.jspecify.annotations.Nullable;

/** One error or warning, with its place and an evident fix where it has them. */
public record Diagnostic(
    Severity severity, String message, @Nullable Span span, @Nullable String help) {

  /** Whether a diagnostic stops the build. */
  public enum Severity {
    ERROR("error"),
    WARNING("warning");

    private final String word;

    Severity(String word) {
      this.word = word;
    }

    public String word() {
      return word;
    }
  }

  public static Diagnostic error(@Nullable Span span, String message) {
    return new Diagnostic(Severity.ERROR, message, span, null);
  }

  public static Diagnostic warning(Span span, String message) {
    return new Diagnostic(Severity.WARNING, message, span, null);
  }

  public Diagnostic withHelp(@Nullable String newHelp) {
    return new Diagnostic(severity, message, span, newHelp);
  }
}
