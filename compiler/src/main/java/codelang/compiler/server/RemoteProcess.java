package codelang.compiler.server;

import codelang.compiler.driver.Jobs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A child of the launcher, as the server sees it through {@link Frame}s. */
final class RemoteProcess extends Process {
  /** What a shell reports of a process that SIGKILL has ended. */
  private static final int KILLED = 137;

  private final CountDownLatch started = new CountDownLatch(1);
  private final CountDownLatch ended = new CountDownLatch(1);
  private final Pipe out = new Pipe();
  private final Pipe err = new Pipe();
  private volatile String refusal = "cancelled";
  private volatile long id;
  private volatile Optional<ProcessHandle> handle = Optional.empty();
  private volatile int status = KILLED;

  void receive(Frame frame) throws IOException {
    switch (frame.kind()) {
      case Frame.STARTED -> {
        if (frame.text().matches("\\d*")) {
          id = frame.number();
          handle = ProcessHandle.of(id);
          started.countDown();
        } else {
          refusal = frame.text();
          abandon();
        }
      }
      case Frame.OUT -> out.add(frame.content());
      case Frame.ERR -> err.add(frame.content());
      case Frame.EXIT -> {
        status = frame.number();
        ended.countDown();
      }
      default -> throw new IOException("not news of a process");
    }
  }

  /** Tells whether no more frames can come for it. */
  boolean isOver() {
    return !isAlive() && out.complete && err.complete;
  }

  /** Ends it, and lets go of every thread that waits for it. */
  void abandon() {
    destroy();
    out.add(new byte[0]);
    err.add(new byte[0]);
    started.countDown();
    ended.countDown();
  }

  void awaitStart(String program) throws IOException {
    try {
      started.await();
    } catch (InterruptedException e) {
      throw Jobs.interrupted();
    }
    if (id == 0) {
      throw new IOException("cannot run '" + program + "': " + refusal);
    }
  }

  @Override
  public OutputStream getOutputStream() {
    return OutputStream.nullOutputStream();
  }

  @Override
  public InputStream getInputStream() {
    return out;
  }

  @Override
  public InputStream getErrorStream() {
    return err;
  }

  @Override
  public int waitFor() throws InterruptedException {
    ended.await();
    return status;
  }

  @Override
  public boolean waitFor(long timeout, TimeUnit unit) throws InterruptedException {
    return ended.await(timeout, unit);
  }

  @Override
  public boolean isAlive() {
    return ended.getCount() > 0;
  }

  @Override
  public int exitValue() {
    if (isAlive()) {
      throw new IllegalThreadStateException("the process has not ended");
    }
    return status;
  }

  @Override
  public long pid() {
    return id;
  }

  @Override
  public ProcessHandle toHandle() {
    return handle.orElseThrow(() -> new IllegalStateException("the process has ended"));
  }

  @Override
  public Stream<ProcessHandle> descendants() {
    return handle.stream().flatMap(ProcessHandle::descendants);
  }

  /** A compiler's driver does not pass a signal on to its parts, so they get one too. */
  @Override
  public void destroy() {
    if (isAlive()) {
      Stream.concat(handle.stream(), descendants()).toList().forEach(ProcessHandle::destroy);
    }
  }

  @Override
  public Process destroyForcibly() {
    handle.ifPresent(ProcessHandle::destroyForcibly);
    return this;
  }

  /** One of the process's output streams, for one reader. An empty chunk ends it. */
  private static final class Pipe extends InputStream {
    private final BlockingQueue<byte[]> chunks = new LinkedBlockingQueue<>();
    private volatile boolean complete;
    private volatile boolean closed;
    private byte[] chunk = new byte[0];
    private int position;

    void add(byte[] bytes) {
      if (bytes.length == 0) {
        complete = true;
      }
      if (!closed) {
        chunks.add(bytes);
      }
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      Objects.checkFromIndexSize(offset, length, bytes.length);
      if (position == chunk.length && length > 0) {
        try {
          chunk = closed ? new byte[0] : chunks.take();
        } catch (InterruptedException e) {
          throw Jobs.interrupted();
        }
        position = 0;
        if (chunk.length == 0) {
          closed = true;
          return -1;
        }
      }
      int count = Math.min(length, chunk.length - position);
      System.arraycopy(chunk, position, bytes, offset, count);
      position += count;
      return count;
    }

    @Override
    public void close() {
      closed = true;
      chunks.add(new byte[0]);
    }
  }
}
