package codelang.compiler.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import codelang.compiler.cache.Cache;
import codelang.compiler.cache.Key;
import codelang.compiler.cache.SafeFiles;
import codelang.compiler.cache.Stamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The state of the runtime's sources, on which every object file depends.
 *
 * @param key stands for the stamps
 * @param settled whether any later change is sure to show in the stamps
 */
record RuntimeSources(Path root, Map<Path, Stamp> stamps, String key, boolean settled) {
  static RuntimeSources survey(Path root) throws IOException {
    Instant now = Instant.now();
    var stamps = new LinkedHashMap<Path, Stamp>();
    var text = new StringBuilder();
    boolean settled = true;
    for (Path file : SafeFiles.filesUnder(root)) {
      Stamp stamp = Stamp.read(file);
      stamps.put(file, stamp);
      settled &= stamp.settledBy(now);
      text.append(stamp.text()).append('\n');
    }
    String key = new Key().add(root.toString()).add(text.toString()).name();
    return new RuntimeSources(root, stamps, key, settled);
  }

  /** Returns a digest of the files' content, which is read only if their stamps are new. */
  byte[] digest(Cache cache) throws IOException {
    return settled ? cache.computeIfAbsent(key, this::readDigest) : readDigest();
  }

  private byte[] readDigest() throws IOException {
    var digest = new Key();
    for (Path file : stamps.keySet()) {
      digest.add(root.relativize(file).toString()).add(Files.readAllBytes(file));
    }
    return digest.name().getBytes(UTF_8);
  }
}
