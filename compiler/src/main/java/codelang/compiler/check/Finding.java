package codelang.compiler.check;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.Diagnostic.Severity;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.diagnostic.Spelling;
import codelang.compiler.source.Span;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing that {@code code check} reports.
 *
 * @param location the statement, for a tool
 * @param caret the very place, for a person
 */
public record Finding(
    Code code,
    Severity severity,
    String message,
    @Nullable Span location,
    @Nullable Span caret,
    Map<Detail, String> details) {

  /** The sort of mistake. Scripts rely on these names, in lower case and with hyphens. */
  public enum Code {
    INPUT_ERROR,
    LOAD_ERROR,
    UNKNOWN_HANDLER,
    UNKNOWN_FIELD,
    UNKNOWN_CLASS,
    UNREAD_VARIABLE,
    COMMENT_AS_OPERAND,
    FOREIGN_HABIT,
    LINE_ENDS,
    ACCIDENTAL_TRACE,
    NON_PARTICLE,
    TYPE_MISMATCH,
    TYPE_CHANGE;

    /** The name as scripts and editors see it. */
    public String spelling() {
      return FindingsJson.spelling(this);
    }
  }

  /** What a finding may say besides its message, in the order of the JSON. */
  public enum Detail {
    HANDLER,
    PARTICLE,
    TARGET,
    FIELD,
    EXPECTED,
    ACTUAL,
    SUGGESTION
  }

  /** An error that kept the program from being checked at all. */
  public static Finding fatal(Code code, String message) {
    return new Finding(code, Severity.ERROR, message, null, null, Map.of());
  }

  /** One finding for each error of a refusal. Its help and note are lines of the message. */
  public static List<Finding> loadErrors(RefusedException refusal) {
    return refusal.diagnostics().stream().map(Finding::loadError).toList();
  }

  private static Finding loadError(Diagnostic error) {
    return new Finding(
        Code.LOAD_ERROR, Severity.ERROR, error.fullMessage(), error.span(), error.span(), Map.of());
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  Finding with(Detail detail, @Nullable String value) {
    if (value == null) {
      return this;
    }
    var extended = new EnumMap<Detail, String>(Detail.class);
    extended.putAll(details);
    extended.put(detail, value);
    return new Finding(code, severity, message, location, caret, extended);
  }

  Finding located(Span newLocation) {
    return new Finding(code, severity, message, newLocation, caret, details);
  }

  /** The finding as a person reads it. */
  public Diagnostic toDiagnostic(Severity shownAs) {
    String help = Spelling.didYouMean(details.get(Detail.SUGGESTION));
    String listed = details.get(Detail.EXPECTED);
    if (help == null && code == Code.UNKNOWN_FIELD && listed != null) {
      help = listed.isEmpty() ? "it reads no fields" : "it reads " + listed;
    }
    return withCorrection(new Diagnostic(shownAs, message, caret, help, null));
  }

  private Diagnostic withCorrection(Diagnostic diagnostic) {
    String misspelt =
        details.get(
            switch (code) {
              case UNKNOWN_HANDLER -> Detail.PARTICLE;
              case UNKNOWN_FIELD -> Detail.FIELD;
              default -> Detail.ACTUAL;
            });
    String meant = details.get(Detail.SUGGESTION);
    return caret != null && misspelt != null && meant != null && caret.text().startsWith(misspelt)
        ? diagnostic.withFix(caret.first(misspelt.length()), meant)
        : diagnostic;
  }
}
