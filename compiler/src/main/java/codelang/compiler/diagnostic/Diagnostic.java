package codelang.compiler.diagnostic;

import codelang.compiler.source.Span;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** One error or warning, with its place, an evident fix and some background where it has them. */
public record Diagnostic(
    Severity severity,
    String message,
    @Nullable Span span,
    @Nullable String help,
    @Nullable String note) {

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
    return new Diagnostic(Severity.ERROR, message, span, null, null);
  }

  /** Orders the diagnostics of one file as its text does. */
  public static Comparator<Diagnostic> byOffset() {
    return Comparator.comparingInt(d -> d.span == null ? -1 : d.span.start());
  }

  public Diagnostic withHelp(@Nullable String newHelp) {
    return new Diagnostic(severity, message, span, newHelp, note);
  }

  public Diagnostic withNote(@Nullable String newNote) {
    return new Diagnostic(severity, message, span, help, newNote);
  }
}
