package codelang.compiler.install;

import codelang.compiler.driver.Environment;
import codelang.compiler.driver.Failure;
import codelang.loader.CodeDirectory;
import codelang.loader.LinkException;
import codelang.loader.Lock;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A project's {@code .code} directory, which may not exist yet, and its lock as it was when read.
 *
 * @param userModules where {@code --global} installs, if there is a home directory
 */
record Project(CodeDirectory directory, Optional<Path> userModules, JsonObject lock) {
  static Project find(Environment environment) {
    CodeDirectory directory =
        CodeDirectory.nearest(environment.directory(), Files::isDirectory)
            .orElse(CodeDirectory.in(environment.directory()));
    Optional<Path> userModules =
        environment.get("HOME").map(home -> CodeDirectory.in(environment.resolve(home)).modules());
    return new Project(directory, userModules, readLock(directory.lockFile()));
  }

  private static JsonObject readLock(Path file) {
    if (!Files.exists(file)) {
      var empty = new JsonObject();
      empty.add("modules", new JsonObject());
      return empty;
    }
    try {
      return Lock.read(file).json();
    } catch (LinkException e) {
      throw new Failure("error: " + e.getMessage());
    }
  }

  Project reread() {
    return new Project(directory, userModules, readLock(lockFile()));
  }

  Path lockFile() {
    return directory.lockFile();
  }

  Path modules() {
    return directory.modules();
  }

  /** Returns the directory in which this module's files belong. */
  Path modulesFor(Pin pin) {
    return pin.global()
        ? userModules.orElseThrow(() -> new Failure("error: a global module needs HOME to be set"))
        : modules();
  }

  /** Returns both places where a link would look for installed files. */
  List<Path> allModules() {
    return Stream.concat(Stream.of(modules()), userModules.stream()).distinct().toList();
  }

  /** Returns the keys of the lock's entries, sorted. */
  List<String> names() {
    return List.copyOf(new TreeSet<>(entries().keySet()));
  }

  Pin pin(String name) {
    return Pin.read(new Fields(entries().getAsJsonObject(name), "lockfile '" + lockFile() + "'"));
  }

  Optional<Pin> findPin(String name) {
    return entries().has(name) ? Optional.of(pin(name)) : Optional.empty();
  }

  byte[] lockWith(Release release) {
    String name = release.pin().name();
    JsonObject entry = release.pin().toJson(release.description());
    if (entries().get(name) instanceof JsonObject earlier) {
      earlier.keySet().stream()
          .filter(key -> !Pin.KEYS.contains(key))
          .forEach(key -> entry.add(key, earlier.get(key)));
    }
    var changed = new TreeMap<String, JsonElement>(entries().asMap());
    changed.put(name, entry);
    return lockOf(changed);
  }

  byte[] lockWithout(String name) {
    var changed = new TreeMap<String, JsonElement>(entries().asMap());
    changed.remove(name);
    return lockOf(changed);
  }

  private byte[] lockOf(SortedMap<String, JsonElement> entries) {
    var modules = new JsonObject();
    entries.forEach(modules::add);
    JsonObject changed = lock.deepCopy();
    changed.add("modules", modules);
    var gson = new GsonBuilder().setPrettyPrinting().serializeNulls().disableHtmlEscaping();
    return (gson.create().toJson(changed) + "\n").getBytes(StandardCharsets.UTF_8);
  }

  private JsonObject entries() {
    return lock.getAsJsonObject("modules");
  }
}
