package codelang.compiler.diagnostic;

import codelang.compiler.diagnostic.Diagnostic.Severity;
import codelang.compiler.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns diagnostics into the text that a person reads. */
public final class DiagnosticRenderer {
  /** A longer source line is cut down to this many characters around the caret. */
  private static final int EXCERPT_WIDTH = 200;

  private static final String RED = "\033[1;31m";
  private static final String YELLOW = "\033[1;33m";
  private static final String BLUE = "\033[1;34m";
  private static final String RESET = "\033[0m";

  private final boolean colour;

  public DiagnosticRenderer(boolean colour) {
    this.colour = colour;
  }

  /** Renders the diagnostics with a blank line between them. Every line ends with LF. */
  public String render(List<Diagnostic> diagnostics) {
    var text = new StringBuilder();
    for (Diagnostic diagnostic : diagnostics) {
      text.append(text.isEmpty() ? "" : "\n").append(render(diagnostic));
    }
    return text.toString();
  }

  /** Renders one diagnostic. Every line ends with LF. */
  public String render(Diagnostic diagnostic) {
    String accent = diagnostic.severity() == Severity.ERROR ? RED : YELLOW;
    var text = new StringBuilder(paint(accent, diagnostic.severity().word() + ":"));
    text.append(' ').append(printable(diagnostic.message())).append('\n');
    if (diagnostic.span() != null) {
      text.append(excerpt(diagnostic.span(), accent)).append('\n');
    }
    return text + remark("help:", diagnostic.help()) + remark("note:", diagnostic.note());
  }

  private String remark(String heading, @Nullable String text) {
    return text == null ? "" : paint(BLUE, heading) + " " + printable(text) + "\n";
  }

  /**
   * The four lines that show a place, without colour or a final LF. Compiled programs print the
   * same lines under a run-time failure.
   */
  public static String excerpt(Span span) {
    return new DiagnosticRenderer(false).excerpt(span, RED);
  }

  private String excerpt(Span span, String accent) {
    String text = span.file().text();
    int from = span.start();
    while (from > 0 && text.charAt(from - 1) != '\n' && span.start() - from < EXCERPT_WIDTH / 2) {
      from = text.offsetByCodePoints(from, -1);
    }
    int to = span.start();
    while (to < text.length() && text.charAt(to) != '\n' && to - from < EXCERPT_WIDTH) {
      to = text.offsetByCodePoints(to, 1);
    }
    String before = (from > 0 && text.charAt(from - 1) != '\n' ? "…" : "");
    before += text.substring(from, span.start());
    String after = text.substring(span.start(), to);
    after += to < text.length() && text.charAt(to) != '\n' ? "…" : "";

    String number = Integer.toString(span.line());
    String gutter = " ".repeat(number.length());
    return String.join(
        "\n",
        gutter + paint(BLUE, "-->") + " " + span,
        gutter + paint(BLUE, " |"),
        paint(BLUE, number + " |") + " " + printable(before + after),
        gutter + paint(BLUE, " |") + " " + blanksAsWideAs(before) + paint(accent, "^"));
  }

  /** Tabs stay tabs, so that the caret lines up whatever their width. */
  private static String blanksAsWideAs(String text) {
    var blanks = new StringBuilder();
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      blanks.append(text.charAt(at) == '\t' ? '\t' : ' ');
    }
    return blanks.toString();
  }

  /** Source text must not be able to send the terminal a command. */
  public static String printable(String text) {
    var safe = new StringBuilder(text);
    for (int at = 0; at < safe.length(); at++) {
      char c = safe.charAt(at);
      if (Character.isISOControl(c) && c != '\t' && c != '\n') {
        safe.setCharAt(at, '\uFFFD');
      }
    }
    return safe.toString();
  }

  private String paint(String code, String text) {
    return colour ? code + text + RESET : text;
  }
}
