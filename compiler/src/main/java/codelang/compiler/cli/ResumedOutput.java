package codelang.compiler.cli;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** The output of a command's second attempt, less the lines that the first has already printed. */
final class ResumedOutput extends FilterOutputStream {
  private final byte[] printed;
  private int repeated;

  ResumedOutput(OutputStream out, byte[] printed) {
    super(out);
    this.printed = printed.clone();
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    int at = offset;
    int end = offset + length;
    while (at < end && repeated < printed.length && bytes[at] == printed[repeated]) {
      at++;
      repeated++;
    }
    if (at < end && repeated < printed.length) {
      // The attempts differ from here on, so this line is printed whole.
      int lineStart = repeated;
      while (lineStart > 0 && printed[lineStart - 1] != '\n') {
        lineStart--;
      }
      out.write(printed, lineStart, repeated - lineStart);
      repeated = printed.length;
    }
    out.write(bytes, at, end - at);
  }
}
