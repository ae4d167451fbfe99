package codelang.compiler.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;

/**
 * A message between the launcher and the server: a byte for its kind, two 32-bit numbers for its
 * process and its length, and its content. The two sides always come from one build.
 *
 * <p>Each side asks the other to run something in the same way. The launcher asks for process 0,
 * the command, and the server for the tools that this needs, which it numbers from 1.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Frame(char kind, int process, byte[] content) {
  /** For the command, {@code name=value} as in {@code Invocation}. */
  static final char SETTING = 's';

  static final char DIRECTORY = 'd';

  /** {@code NAME=value}. A tool gets the launcher's but for these, and a bare name unsets one. */
  static final char VARIABLE = 'v';

  static final char WORD = 'w';

  /** Ends a description. A tool's says where its errors go: pipe, merge or discard. */
  static final char START = 'g';

  /** A tool's process ID, or why it did not start. */
  static final char STARTED = 'p';

  /** Some standard output. An empty one ends a tool's. */
  static final char OUT = '1';

  static final char ERR = '2';

  /** The status, in decimal. */
  static final char EXIT = 'x';

  /** Tells the launcher that the server is only busy. */
  static final char HEARTBEAT = 'h';

  private static final int HEADER_BYTES = 1 + 2 * Integer.BYTES;
  private static final int MOST_BYTES = 1 << 24;

  Frame(char kind, int process, String text) {
    this(kind, process, text.getBytes(UTF_8));
  }

  String text() {
    return new String(content, UTF_8);
  }

  int number() throws IOException {
    try {
      return Integer.parseInt(text());
    } catch (NumberFormatException e) {
      throw new IOException("not a number", e);
    }
  }

  static Frame read(ReadableByteChannel channel) throws IOException {
    ByteBuffer header = fill(channel, HEADER_BYTES);
    char kind = (char) header.get();
    int process = header.getInt();
    int length = header.getInt();
    if (length < 0 || length > MOST_BYTES) {
      throw new IOException("not a frame");
    }
    return new Frame(kind, process, fill(channel, length).array());
  }

  private static ByteBuffer fill(ReadableByteChannel channel, int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(length);
    while (buffer.hasRemaining()) {
      if (channel.read(buffer) < 0) {
        throw new EOFException();
      }
    }
    return buffer.flip();
  }

  /** Writes frames at one go. */
  static void write(WritableByteChannel channel, Iterable<Frame> frames) throws IOException {
    int length = 0;
    for (Frame frame : frames) {
      length += HEADER_BYTES + frame.content.length;
    }
    ByteBuffer buffer = ByteBuffer.allocate(length);
    for (Frame frame : frames) {
      buffer.put((byte) frame.kind).putInt(frame.process);
      buffer.putInt(frame.content.length).put(frame.content);
    }
    buffer.flip();
    while (buffer.hasRemaining()) {
      channel.write(buffer);
    }
  }
}
