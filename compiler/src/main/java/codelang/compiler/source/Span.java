package codelang.compiler.source;

/**
 * A stretch of a file's text, as UTF-16 offsets with the end excluded. Its position is its start.
 */
public record Span(SourceFile file, int start, int end) {
  public String displayPath() {
    return file.displayPath();
  }

  public int line() {
    return file.lineAt(start);
  }

  public int column() {
    return file.columnAt(start);
  }

  /** The whole line on which the span starts. */
  public String lineText() {
    return file.lineText(line());
  }

  /** The text that the span covers. */
  public String text() {
    return file.text().substring(start, end);
  }

  /** The span from the start of this one to the end of {@code last}. */
  public Span through(Span last) {
    return new Span(file, start, last.end);
  }

  /** The first {@code length} units of this span. */
  public Span first(int length) {
    return new Span(file, start, start + length);
  }

  /** Whether {@code offset} is in the span or at its end, as a cursor just after a word is. */
  public boolean touches(int offset) {
    return start <= offset && offset <= end;
  }

  /** The empty span just past this one. */
  public Span after() {
    return new Span(file, end, end);
  }

  /** Returns {@code path:line:column}. */
  @Override
  public String toString() {
    return displayPath() + ":" + line() + ":" + column();
  }
}
