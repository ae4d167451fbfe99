package codelang.compiler.server;

import codelang.compiler.cache.Stamp;
import codelang.compiler.driver.Installation;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.util.Optional;
import jdk.net.ExtendedSocketOptions;

/**
 * Takes commands from launchers, any number at once, for as long as it is of use. The launcher
 * starts it with a listening socket as its standard input. It may end at any moment: a launcher
 * that gets no status does the command without it.
 */
public final class Server {
  private static final long CHECK_MILLISECONDS = 500;
  private static final long DEFAULT_IDLE_SECONDS = Duration.ofMinutes(15).toSeconds();

  /** After so long without work, it gives back the memory that its builds took. */
  private static final Duration TIDY_AFTER = Duration.ofSeconds(3);

  private final ServerSocketChannel listener;
  private final Installation installation;
  private final Path socket;
  private final Optional<Object> socketInode;
  private final UserPrincipal owner;
  private final Optional<Stamp> launcher;

  private int commands;
  private long lastUse = System.nanoTime();
  private boolean untidy;
  private boolean spoilt;

  private Server(ServerSocketChannel listener, Installation installation, Path socket)
      throws IOException {
    this.listener = listener;
    this.installation = installation;
    this.socket = socket;
    socketInode = inode(socket);
    owner = Files.getOwner(socket);
    launcher = Stamp.of(installation.launcher());
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    var server =
        new Server(
            (ServerSocketChannel) System.inheritedChannel(),
            Installation.at(Path.of(System.getProperty("code.home", ""))),
            Path.of(System.getProperty("code.socket", "")));
    start(server::accept);
    server.stayFor(Duration.ofSeconds(Long.getLong("code.idle", DEFAULT_IDLE_SECONDS)));
    System.exit(0);
  }

  static Thread start(Runnable task) {
    var thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  /** Returns when there is no reason to stay, and the last command has ended. */
  private void stayFor(Duration idleLimit) throws IOException, InterruptedException {
    while (isFit() && idleTime().compareTo(idleLimit) < 0) {
      Thread.sleep(CHECK_MILLISECONDS);
      if (isTimeToTidy()) {
        System.gc();
      }
    }
    if (hasSocket()) {
      Files.deleteIfExists(socket);
    }
    synchronized (this) {
      while (commands > 0) {
        wait();
      }
    }
  }

  private synchronized boolean isFit() {
    return !spoilt && hasSocket() && launcher.equals(Stamp.of(installation.launcher()));
  }

  private boolean hasSocket() {
    return socketInode.isPresent() && socketInode.equals(inode(socket));
  }

  private static Optional<Object> inode(Path file) {
    try {
      return Optional.of(Files.getAttribute(file, "unix:ino", LinkOption.NOFOLLOW_LINKS));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private synchronized Duration idleTime() {
    return Duration.ofNanos(commands > 0 ? 0 : System.nanoTime() - lastUse);
  }

  private synchronized boolean isTimeToTidy() {
    boolean due = untidy && idleTime().compareTo(TIDY_AFTER) >= 0;
    untidy &= !due;
    return due;
  }

  private void accept() {
    try {
      while (true) {
        SocketChannel caller = listener.accept();
        start(() -> serve(caller));
      }
    } catch (IOException e) {
      spoil();
    }
  }

  private void serve(SocketChannel caller) {
    try (caller) {
      if (!caller.getOption(ExtendedSocketOptions.SO_PEERCRED).user().equals(owner)) {
        return;
      }
      var connection = new Connection(caller, installation);
      count(1);
      try {
        if (!connection.serve()) {
          spoil();
        }
      } finally {
        count(-1);
      }
    } catch (IOException | InterruptedException e) {
      // It only wanted to know whether the server is there.
    }
  }

  private synchronized void count(int change) {
    commands += change;
    lastUse = System.nanoTime();
    untidy = true;
    notifyAll();
  }

  private synchronized void spoil() {
    spoilt = true;
  }
}
