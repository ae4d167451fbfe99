package codelang.compiler.server;

import codelang.loader.Spawner;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Has one launcher start processes. Threads may share it. */
final class RemoteSpawner implements Spawner {
  private final Path directory;
  private final Map<String, String> variables;
  private final Consumer<List<Frame>> launcher;
  private final Map<Integer, RemoteProcess> running = new HashMap<>();
  private int lastNumber;
  private boolean abandoned;

  /** The directory and the variables are the launcher's own. */
  RemoteSpawner(Path directory, Map<String, String> variables, Consumer<List<Frame>> launcher) {
    this.directory = directory;
    this.variables = variables;
    this.launcher = launcher;
  }

  @Override
  public Process start(ProcessBuilder description) throws IOException {
    var process = new RemoteProcess();
    synchronized (this) {
      if (abandoned) {
        throw new InterruptedIOException("cancelled");
      }
      List<Frame> frames = describe(description, ++lastNumber);
      running.put(lastNumber, process);
      launcher.accept(frames);
    }
    process.awaitStart(description.command().get(0));
    return process;
  }

  private List<Frame> describe(ProcessBuilder description, int number) throws IOException {
    var frames = new ArrayList<Frame>();
    File place = description.directory();
    frames.add(new Frame(Frame.DIRECTORY, number, (place == null ? directory : place).toString()));
    // Values that are left alone keep their bytes, even if those are not UTF-8.
    Map<String, String> wanted = description.environment();
    for (String name : variables.keySet()) {
      if (!wanted.containsKey(name)) {
        frames.add(new Frame(Frame.VARIABLE, number, name));
      }
    }
    wanted.forEach(
        (name, value) -> {
          if (!value.equals(variables.get(name))) {
            frames.add(new Frame(Frame.VARIABLE, number, name + "=" + value));
          }
        });
    for (String word : description.command()) {
      if (word.indexOf('\0') >= 0) {
        throw new IOException("invalid null character in command");
      }
      frames.add(new Frame(Frame.WORD, number, word));
    }
    frames.add(new Frame(Frame.START, number, errors(description)));
    return frames;
  }

  private static String errors(ProcessBuilder description) {
    boolean discards = description.redirectError().equals(Redirect.DISCARD);
    if (!description.redirectOutput().equals(Redirect.PIPE)
        || !(discards || description.redirectError().equals(Redirect.PIPE))) {
      throw new IllegalArgumentException("the launcher gives a child only pipes");
    }
    return description.redirectErrorStream() ? "merge" : discards ? "discard" : "pipe";
  }

  /** Takes the launcher's news of a process. */
  synchronized void receive(Frame frame) throws IOException {
    RemoteProcess process = running.get(frame.process());
    if (process != null) {
      process.receive(frame);
      if (process.isOver()) {
        running.remove(frame.process());
      }
    }
  }

  /** Ends every process that still runs, and starts no more. */
  synchronized void abandon() {
    abandoned = true;
    running.values().forEach(RemoteProcess::abandon);
    running.clear();
  }
}
