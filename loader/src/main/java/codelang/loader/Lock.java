package codelang.loader;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * A project's {@code .code/lock.json}: which modules are installed, and their checksums.
 *
 * @param entries one for each module, and one more for its static archive
 * @param json the whole file, in which other tools keep keys of their own
 */
public record Lock(Path path, List<LockEntry> entries, JsonObject json) {
  public static Lock read(Path path) throws LinkException {
    try {
      JsonObject root = StrictJson.object(Files.readAllBytes(path));
      JsonObject modules = StrictJson.object(root.get("modules"), "'modules'");
      var entries = new ArrayList<LockEntry>();
      for (String key : modules.keySet()) {
        JsonObject module = StrictJson.object(modules.get(key), "module '" + key + "'");
        entries.add(entry(key, module, module));
        if (module.get("static_archive") instanceof JsonObject archive) {
          entries.add(entry(key, module, archive));
        }
      }
      return new Lock(path, List.copyOf(entries), root);
    } catch (IOException e) {
      throw new LinkException("cannot read lockfile '" + path + "': " + IoErrors.reason(e), e);
    } catch (JsonParseException e) {
      throw new LinkException("malformed lockfile '" + path + "': " + e.getMessage(), e);
    }
  }

  /** Refuses a file whose content is not what {@code entry} pins. */
  void verify(LockEntry entry, Path file) throws LinkException {
    String actual;
    try {
      actual = sha256(Files.readAllBytes(file));
    } catch (IOException e) {
      throw LinkException.cannotRead(file, e);
    }
    if (!actual.equalsIgnoreCase(entry.sha256())) {
      throw new LinkException(
          "refusing to load '"
              + file
              + "': it does not match the sha256 pinned in '"
              + path
              + "' (expected "
              + entry.sha256()
              + ", found "
              + actual
              + ")");
    }
  }

  /** {@code file} is the part of the entry that has an asset and its digest. */
  private static LockEntry entry(String key, JsonObject json, JsonObject file) {
    return new LockEntry(
        text(key, json, "name"),
        text(key, json, "version"),
        text(key, file, "asset"),
        text(key, file, "sha256"),
        json);
  }

  private static String text(String key, JsonObject entry, String field) {
    JsonElement value = entry.get(field);
    if (value == null || !value.isJsonPrimitive() || !value.getAsJsonPrimitive().isString()) {
      throw new JsonParseException("module '" + key + "' needs a string '" + field + "'");
    }
    return value.getAsString();
  }

  /** Returns the digest of a file's content, as a lock spells it. */
  public static String sha256(byte[] content) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
  }
}
