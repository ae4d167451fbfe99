package codelang.compiler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Reads a child's stream to its end. A test may print without end, so only the start is kept, and
 * the end, which is where an error comes.
 */
final class Capture {
  private static final int START_BYTES = 1 << 20;
  private static final int END_BYTES = 1 << 16;

  /** A process that the child left behind may hold the stream open. */
  private static final long PATIENCE_MILLISECONDS = 2000;

  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();

  /**
   * A ring of the latest bytes after those that are kept, of which there have been {@code late}.
   */
  private final byte[] end = new byte[END_BYTES];

  private long late;
  private final Thread reader;

  Capture(InputStream stream) {
    reader = new Thread(() -> drain(stream));
    reader.setDaemon(true);
    reader.start();
  }

  private void drain(InputStream stream) {
    byte[] chunk = new byte[8192];
    try (stream) {
      for (int count = stream.read(chunk); count >= 0; count = stream.read(chunk)) {
        add(chunk, count);
      }
    } catch (IOException e) {
      // What arrived before the stream broke is still worth showing.
    }
  }

  private synchronized void add(byte[] chunk, int count) {
    int early = Math.min(count, START_BYTES - kept.size());
    kept.write(chunk, 0, early);
    for (int i = early; i < count; i++) {
      end[(int) (late++ % END_BYTES)] = chunk[i];
    }
  }

  String text() throws InterruptedException {
    reader.join(PATIENCE_MILLISECONDS);
    return soFar();
  }

  private synchronized String soFar() {
    var text = new ByteArrayOutputStream();
    text.writeBytes(kept.toByteArray());
    if (late > END_BYTES) {
      text.writeBytes("\n… (cut short)\n".getBytes(UTF_8));
    }
    for (long i = Math.max(0, late - END_BYTES); i < late; i++) {
      text.write(end[(int) (i % END_BYTES)]);
    }
    return text.toString(UTF_8);
  }
}
