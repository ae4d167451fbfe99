package codelang.loader;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A project's {@code .code/lock.json}: which modules are installed, and their checksums. */
record Lock(Path path, List<LockEntry> entries) {
  static Lock read(Path path) throws LinkException {
    try {
      Gson gson = new Gson().newBuilder().setStrictness(Strictness.STRICT).create();
      JsonElement root =
          gson.fromJson(Files.readString(path, StandardCharsets.UTF_8), JsonElement.class);
      JsonObject modules = object(object(root, "the file").get("modules"), "'modules'");
      var entries = new ArrayList<LockEntry>();
      for (String key : modules.keySet()) {
        entries.add(entry(key, object(modules.get(key), "module '" + key + "'")));
      }
      return new Lock(path, List.copyOf(entries));
    } catch (CharacterCodingException e) {
      throw new LinkException("malformed lockfile '" + path + "': it is not UTF-8", e);
    } catch (IOException e) {
      throw new LinkException("cannot read lockfile '" + path + "': " + IoErrors.reason(e), e);
    } catch (JsonParseException e) {
      throw new LinkException("malformed lockfile '" + path + "': " + reason(e), e);
    }
  }

  /** Refuses a file whose content is not what {@code entry} pins. */
  void verify(LockEntry entry, Path file) throws LinkException {
    String actual = sha256(file);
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

  private static LockEntry entry(String key, JsonObject json) {
    return new LockEntry(
        text(key, json, "name"),
        text(key, json, "version"),
        text(key, json, "asset"),
        text(key, json, "sha256"),
        json);
  }

  private static JsonObject object(@Nullable JsonElement element, String what) {
    if (element == null || !element.isJsonObject()) {
      throw new JsonParseException(what + " must be a JSON object");
    }
    return element.getAsJsonObject();
  }

  private static String text(String key, JsonObject entry, String field) {
    JsonElement value = entry.get(field);
    if (value == null || !value.isJsonPrimitive() || !value.getAsJsonPrimitive().isString()) {
      throw new JsonParseException("module '" + key + "' needs a string '" + field + "'");
    }
    return value.getAsString();
  }

  /** Gson words a syntax error for programmers who call it; only its position helps a user. */
  private static String reason(JsonParseException e) {
    if (e.getCause() == null) {
      return String.valueOf(e.getMessage());
    }
    return "it is not valid JSON"
        + String.valueOf(e.getMessage())
            .replaceFirst("(?s).*?( at line \\d+ column \\d+|$).*", "$1");
  }

  private static String sha256(Path file) throws LinkException {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
    } catch (IOException e) {
      throw LinkException.cannotRead(file, e);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
  }
}
