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
    @Nullable String note,
    @Nullable Fix fix) {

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

  /** A diagnostic with no edit to offer. */
  public Diagnostic(
      Severity severity,
      String message,
      @Nullable Span span,
      @Nullable String help,
      @Nullable String note) {
    this(severity, message, span, help, note, null);
  }

  public static Diagnostic error(@Nullable Span span, String message) {
    return new Diagnostic(Severity.ERROR, message, span, null, null);
  }

  /** Orders the diagnostics of one file as its text does. */
  public static Comparator<Diagnostic> byOffset() {
    return Comparator.comparingInt(d -> d.span == null ? -1 : d.span.start());
  }

  /** The message, then the help and the note on lines of their own. */
  public String fullMessage() {
    return message
        + (help == null ? "" : "\nhelp: " + help)
        + (note == null ? "" : "\nnote: " + note);
  }

  public Diagnostic withHelp(@Nullable String newHelp) {
    return new Diagnostic(severity, message, span, newHelp, note, fix);
  }

  public Diagnostic withNote(@Nullable String newNote) {
    return new Diagnostic(severity, message, span, help, newNote, fix);
  }

  /** Says that following the help comes to putting {@code replacement} in place of a span. */
  public Diagnostic withFix(Span replaced, String replacement) {
    return new Diagnostic(severity, message, span, help, note, new Fix(replaced, replacement));
  }

  /** Offers {@code meant}, unless it is null, in place of a misspelt name. */
  public Diagnostic suggesting(Span misspelt, @Nullable String meant) {
    return meant == null ? this : withHelp(Spelling.didYouMean(meant)).withFix(misspelt, meant);
  }
}
