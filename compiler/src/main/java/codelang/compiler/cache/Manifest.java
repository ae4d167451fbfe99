package codelang.compiler.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Lets the launcher answer a repeated command by itself. An entry's {@code manifest} has {@link
 * Facts} about all that the build looked at, about its outputs and about the entry's other files.
 * While they hold, the build would give the same again.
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

  /** Returns where {@code code run} keeps its executable. */
  public Path program() {
    return entry.resolve(PROGRAM);
  }

  /** Records a {@code code build}, with the content that it gave each output. */
  public void recordBuild(Survey inputs, String warnings, Map<Path, byte[]> outputs) {
    try (Locks.Held held = cache.lock(entry.toString())) {
      if (held == null) {
        return;
      }
      Facts facts = begin(inputs, warnings);
      int number = 0;
      for (Map.Entry<Path, byte[]> output : outputs.entrySet()) {
        Path copy = entry.resolve("output-" + number++);
        cache.write(copy, output.getValue(), false);
        Files.setPosixFilePermissions(copy, Files.getPosixFilePermissions(output.getKey()));
        facts.file(copy, Stamp.of(copy));
        facts.output(output.getKey(), copy);
      }
      finish(facts);
    } catch (IOException e) {
      // The next build does the work again.
    }
  }

  /** Stores and records the executable of a {@code code run}. Returns whether it can be started. */
  public boolean recordRun(Survey inputs, String warnings, byte[] executable) {
    try (Locks.Held held = cache.lock(entry.toString())) {
      if (held == null) {
        return false;
      }
      Facts facts = begin(inputs, warnings);
      keep(PROGRAM, executable, true, facts);
      if (!Files.isExecutable(program())) {
        return false;
      }
      finish(facts);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private Facts begin(Survey inputs, String warnings) throws IOException {
    Files.deleteIfExists(entry.resolve("manifest"));
    Facts facts = inputs.facts(inputs.paths());
    keep("warnings", warnings.getBytes(UTF_8), false, facts);
    return facts;
  }

  private void keep(String name, byte[] content, boolean executable, Facts facts)
      throws IOException {
    Path file = entry.resolve(name);
    cache.write(file, content, executable);
    facts.file(file, Stamp.of(file));
  }

  private void finish(Facts facts) throws IOException {
    cache.write(entry.resolve("manifest"), facts.text().getBytes(UTF_8), false);
  }
}
