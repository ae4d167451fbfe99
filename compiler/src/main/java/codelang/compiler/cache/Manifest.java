package codelang.compiler.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Lets the launcher answer a repeated command without a JVM. The launcher runs {@code stat} on the
 * paths listed in {@code inputs}, and {@code stat} and {@code sha256sum} on those in {@code
 * outputs}; if together they print exactly what is in {@code expected}, nothing has changed. An
 * input that was absent prints nothing, so its appearing is a change. So is damage to any of these
 * files.
 */
public final class Manifest {
  static final String PROGRAM = "program";

  private final Cache cache;
  private final Path entry;

  /** Writes into {@code entry}, a {@link Cache#requestDirectory}. */
  public Manifest(Cache cache, Path entry) {
    this.cache = cache;
    this.entry = entry;
  }

  /**
   * What a build depended on.
   *
   * @param started a moment before it read anything
   * @param read the files that it read
   * @param probed other paths, present or not, whose change could change the result
   * @param stamped further files, whose stamps it has taken already
   */
  public record Inputs(
      Instant started, Collection<Path> read, Collection<Path> probed, Map<Path, Stamp> stamped) {}

  /** Returns where {@code code run} keeps its executable. */
  public Path program() {
    return entry.resolve(PROGRAM);
  }

  /** Records a {@code code build}, with the content that it gave each output. */
  public void recordBuild(Inputs inputs, String warnings, Map<Path, byte[]> outputs) {
    try (Locks.Held held = cache.lock(entry.toString())) {
      if (held != null) {
        record(inputs, warnings, List.of(), outputs);
      }
    } catch (IOException e) {
      // The next build starts a JVM.
    }
  }

  /** Stores and records the executable of a {@code code run}. Returns whether it can be started. */
  public boolean recordRun(Inputs inputs, String warnings, byte[] executable) {
    try (Locks.Held held = cache.lock(entry.toString())) {
      if (held == null) {
        return false;
      }
      cache.write(program(), executable, true);
      record(inputs, warnings, List.of(program()), Map.of());
      return Files.isExecutable(program());
    } catch (IOException e) {
      return false;
    }
  }

  private void record(Inputs inputs, String warnings, List<Path> stored, Map<Path, byte[]> outputs)
      throws IOException {
    Files.deleteIfExists(entry.resolve("expected"));
    var stamps = new LinkedHashMap<Path, Optional<Stamp>>();
    inputs.stamped().forEach((path, stamp) -> stamps.put(path, Optional.of(stamp)));
    for (Collection<Path> paths : List.of(inputs.read(), inputs.probed())) {
      paths.forEach(path -> stamps.computeIfAbsent(path, Stamp::of));
    }
    if (changedMeanwhile(inputs, stamps)) {
      return;
    }
    var ownFiles = new ArrayList<>(stored);
    ownFiles.add(write("warnings", warnings));
    ownFiles.add(write("outputs", list(outputs.keySet())));
    ownFiles.forEach(path -> stamps.put(path, Stamp.of(path)));

    var expected = new StringBuilder();
    stamps.forEach(
        (path, stamp) -> stamp.ifPresent(it -> expected.append(it.text() + " " + path + "\n")));
    for (Path output : outputs.keySet()) {
      int mode = (Integer) Files.getAttribute(output, "unix:mode");
      expected.append(Integer.toHexString(mode)).append('\n');
    }
    outputs.forEach((path, content) -> expected.append(Key.checksum(content) + "  " + path + "\0"));
    write("inputs", list(stamps.keySet()));
    write("expected", expected.toString());
  }

  /** A stamp taken now vouches for what was read earlier only if the file is older still. */
  private static boolean changedMeanwhile(Inputs inputs, Map<Path, Optional<Stamp>> stamps) {
    for (Map.Entry<Path, Optional<Stamp>> input : stamps.entrySet()) {
      Optional<Stamp> stamp = input.getValue();
      if (stamp.isPresent()
          ? !stamp.get().settledBy(inputs.started())
          : inputs.read().contains(input.getKey())) {
        return true;
      }
    }
    return false;
  }

  private Path write(String name, String text) throws IOException {
    cache.write(entry.resolve(name), text.getBytes(UTF_8), false);
    return entry.resolve(name);
  }

  private static String list(Collection<Path> paths) {
    var text = new StringBuilder();
    paths.forEach(path -> text.append(path).append('\0'));
    return text.toString();
  }
}
