package codelang.compiler.server;

import codelang.compiler.cli.Invocation;
import codelang.compiler.driver.Environment;
import codelang.compiler.driver.Installation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * One launcher's command. One thread reads the socket, another writes it and a third works, since
 * interrupting a thread that uses a channel closes the channel.
 */
final class Connection {
  private static final long HEARTBEAT_MILLISECONDS = 1000;

  /** How long a cancelled command may take to notice. */
  private static final long GRACE_MILLISECONDS = 5000;

  private final SocketChannel socket;
  private final BlockingQueue<List<Frame>> outbox = new LinkedBlockingQueue<>();
  private final Invocation invocation;
  private final RemoteSpawner spawner;

  /** Reads the command. */
  Connection(SocketChannel socket, Installation installation) throws IOException {
    this.socket = socket;
    var settings = new HashMap<String, String>();
    var variables = new HashMap<String, String>();
    var words = new ArrayList<String>();
    Path directory = Path.of("/");
    for (Frame frame = Frame.read(socket);
        frame.kind() != Frame.START;
        frame = Frame.read(socket)) {
      switch (frame.kind()) {
        case Frame.SETTING -> assign(settings, frame.text());
        case Frame.VARIABLE -> assign(variables, frame.text());
        case Frame.WORD -> words.add(frame.text());
        case Frame.DIRECTORY -> directory = Path.of(frame.text());
        default -> throw new IOException("not a command");
      }
    }
    spawner = new RemoteSpawner(directory, variables, outbox::add);
    var environment = new Environment(directory, variables, spawner);
    invocation = new Invocation(installation, environment, settings, words);
  }

  /** Of two values for one name the first counts, as it does for {@code getenv}. */
  private static void assign(Map<String, String> values, String assignment) {
    int sign = assignment.indexOf('=');
    if (sign > 0) {
      values.putIfAbsent(assignment.substring(0, sign), assignment.substring(sign + 1));
    }
  }

  /**
   * Does the command, and cancels it if the launcher goes first. Returns whether its work has
   * ended; if not, only the end of the JVM will stop it.
   */
  boolean serve() throws InterruptedException {
    Thread worker = Server.start(this::work);
    Thread writer = Server.start(this::write);
    try {
      while (true) {
        spawner.receive(Frame.read(socket));
      }
    } catch (IOException launcherHasGone) {
      worker.interrupt();
      spawner.abandon();
      writer.interrupt();
    }
    worker.join(GRACE_MILLISECONDS);
    return !worker.isAlive();
  }

  private void work() {
    List<Frame> last = List.of();
    try {
      int status =
          invocation.run(InputStream.nullInputStream(), stream(Frame.OUT), stream(Frame.ERR));
      last = List.of(new Frame(Frame.EXIT, 0, Integer.toString(status)));
    } catch (IOException e) {
      // Without a status, the launcher does the command by itself.
    } finally {
      outbox.add(last);
    }
  }

  /** An empty list hangs up. */
  private void write() {
    try (socket) {
      while (true) {
        List<Frame> frames = outbox.poll(HEARTBEAT_MILLISECONDS, TimeUnit.MILLISECONDS);
        if (frames != null && frames.isEmpty()) {
          return;
        }
        Frame.write(socket, frames == null ? List.of(new Frame(Frame.HEARTBEAT, 0, "")) : frames);
      }
    } catch (IOException | InterruptedException launcherHasGone) {
      // The reader sees that too.
    }
  }

  private OutputStream stream(char kind) {
    return new OutputStream() {
      @Override
      public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        outbox.add(List.of(new Frame(kind, 0, Arrays.copyOfRange(bytes, offset, offset + length))));
      }
    };
  }
}
