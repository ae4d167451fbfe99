package codelang.compiler.source;

import java.nio.file.Path;
import java.util.Arrays;

/** The text of one file, without a byte-order mark and with its line ends turned into LF. */
public final class SourceFile {
  private final Path path;
  private final String displayPath;
  private final String text;
  private final int[] lineStarts;

  /** Where the characters are that take two UTF-16 units, so that no column needs a scan. */
  private final int[] pairs;

  /** Wraps {@code savedText}, which may still have its byte-order mark and other line ends. */
  public SourceFile(Path path, String displayPath, String savedText) {
    this(
        withLineFeeds(savedText.substring(savedText.startsWith("\uFEFF") ? 1 : 0)),
        path,
        displayPath);
  }

  private static String withLineFeeds(String saved) {
    return saved.replace("\r\n", "\n").replace(lineEnd(saved), '\n');
  }

  /** A lone CR ends a line only in a file where nothing else does, but for a last LF. */
  private static char lineEnd(String saved) {
    int firstFeed = saved.indexOf('\n');
    return firstFeed < 0 || firstFeed == saved.length() - 1 ? '\r' : '\n';
  }

  private SourceFile(String text, Path path, String displayPath) {
    this.path = path;
    this.displayPath = displayPath;
    this.text = text;
    this.lineStarts = offsetsAfter('\n', '\n');
    this.pairs = offsetsAfter(Character.MIN_LOW_SURROGATE, Character.MAX_LOW_SURROGATE);
  }

  /** The same file with an edit of its {@link #text}, which is taken just as it is. */
  public SourceFile withText(String edited) {
    return new SourceFile(edited, path, displayPath);
  }

  /** Returns 0, and the offset after each UTF-16 unit in the range. */
  private int[] offsetsAfter(char least, char most) {
    int[] offsets = new int[64];
    int count = 1;
    for (int at = 0; at < text.length(); at++) {
      char unit = text.charAt(at);
      if (unit >= least && unit <= most) {
        if (count == offsets.length) {
          offsets = Arrays.copyOf(offsets, count * 2);
        }
        offsets[count++] = at + 1;
      }
    }
    return Arrays.copyOf(offsets, count);
  }

  private static int countUpTo(int[] offsets, int offset) {
    int found = Arrays.binarySearch(offsets, offset);
    return found >= 0 ? found + 1 : -found - 1;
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
    return countUpTo(lineStarts, offset);
  }

  /** The column of {@code offset}, counted from 1 in characters. */
  public int columnAt(int offset) {
    int lineStart = lineStarts[lineAt(offset) - 1];
    return offset - lineStart - (countUpTo(pairs, offset) - countUpTo(pairs, lineStart)) + 1;
  }

  public int lineCount() {
    return lineStarts.length;
  }

  /** The offset at which a line, counted from 1, starts. */
  public int lineStart(int line) {
    return lineStarts[line - 1];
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
