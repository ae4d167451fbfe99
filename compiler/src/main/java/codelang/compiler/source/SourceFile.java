package codelang.compiler.source;

import java.nio.file.Path;
import java.util.Arrays;

/** The text of one file, without a byte-order mark and with every CR LF turned into LF. */
public final class SourceFile {
  private final Path path;
  private final String displayPath;
  private final String text;
  private final int[] lineStarts;

  /** Wraps {@code savedText}, which may still have its byte-order mark and CR LF line ends. */
  public SourceFile(Path path, String displayPath, String savedText) {
    this.path = path;
    this.displayPath = displayPath;
    this.text = savedText.substring(savedText.startsWith("\uFEFF") ? 1 : 0).replace("\r\n", "\n");
    this.lineStarts = lineStarts(text);
  }

  private static int[] lineStarts(String text) {
    int[] starts = new int[64];
    int count = 1;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      if (count == starts.length) {
        starts = Arrays.copyOf(starts, count * 2);
      }
      starts[count++] = at + 1;
    }
    return Arrays.copyOf(starts, count);
  }

  /** The canonical path, which identifies the file. */
  public Path path() {
    return path;
  }

  /** The path as messages show it: relative to the working directory when under it. */
  public String displayPath() {
    return displayPath;
  }

  public String text() {
    return text;
  }

  /** The line, counted from 1, that holds {@code offset}. */
  public int lineAt(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The column of {@code offset}, counted from 1 in characters. */
  public int columnAt(int offset) {
    return text.codePointCount(lineStarts[lineAt(offset) - 1], offset) + 1;
  }

  /** The text of a line, without its LF. */
  public String lineText(int line) {
    int end = line < lineStarts.length ? lineStarts[line] - 1 : text.length();
    return text.substring(lineStarts[line - 1], end);
  }

  @Override
  public String toString() {
    return displayPath;
  }
}
