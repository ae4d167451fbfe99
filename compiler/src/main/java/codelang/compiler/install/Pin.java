package codelang.compiler.install;

import codelang.compiler.install.Fields.Form;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a lock's entry says of a module's files. Its words are safe to use in paths. */
record Pin(
    String name,
    String version,
    Source source,
    Asset asset,
    Optional<Asset> archive,
    boolean global) {

  /** The keys of an entry that an installation replaces. Any other survives it. */
  static final List<String> KEYS =
      List.of(
          "name",
          "version",
          "source",
          "asset",
          "sha256",
          "handlers",
          "setup",
          "capabilities",
          "global",
          "static_archive");

  /** What a module says of itself, which tools read from the lock. */
  record Description(
      List<String> handlers, Optional<String> setup, Optional<JsonObject> capabilities) {}

  static Pin read(Fields entry) {
    Pin pin =
        new Pin(
            entry.word("name", Form.NAME),
            entry.word("version", Form.NAME),
            new Source(entry.has("source") ? entry.word("source", Form.TEXT) : ""),
            Asset.read(entry),
            entry.optionalObject("static_archive").map(Asset::read),
            new JsonPrimitive(true).equals(entry.json().get("global")));
    return pin.checked(entry);
  }

  /** Refuses files that would overwrite one another. */
  Pin checked(Fields origin) {
    String archiveName = archive.map(Asset::name).orElse("/");
    if (asset.name().equals(archiveName) || asset.name().equals(archiveName + ".libs")) {
      throw origin.malformed("two files of '" + name + "' are called '" + asset.name() + "'");
    }
    return this;
  }

  List<Asset> assets() {
    return Stream.concat(Stream.of(asset), archive.stream()).toList();
  }

  Path directoryUnder(Path modules) {
    return modules.resolve(name).resolve(version);
  }

  boolean hasFilesUnder(Path modules) {
    return assets().stream()
        .allMatch(file -> Files.isRegularFile(directoryUnder(modules).resolve(file.name())));
  }

  JsonObject toJson(Description description) {
    var entry = new JsonObject();
    entry.addProperty("name", name);
    entry.addProperty("version", version);
    entry.addProperty("source", source.text());
    entry.addProperty("asset", asset.name());
    entry.addProperty("sha256", asset.sha256());
    entry.add("handlers", new Gson().toJsonTree(description.handlers()));
    description.setup().ifPresent(setup -> entry.addProperty("setup", setup));
    description.capabilities().ifPresent(known -> entry.add("capabilities", known));
    entry.addProperty("global", global);
    archive.ifPresent(file -> entry.add("static_archive", file.toJson()));
    return entry;
  }

  @Override
  public String toString() {
    return name + "@" + version;
  }
}
