package codelang.loader;

import com.google.gson.JsonObject;
import java.nio.file.Path;

/**
 * One installed module, as a lock pins it.
 *
 * @param json the whole entry, which may also describe {@code handlers} and {@code capabilities}
 */
public record LockEntry(String name, String version, String asset, String sha256, JsonObject json) {
  /** Whether a link to a file of this name means this entry. */
  boolean matches(String fileName) {
    int dot = asset.lastIndexOf('.');
    return fileName.equals(asset) || (dot >= 0 && fileName.equals(name + asset.substring(dot)));
  }

  Path directoryUnder(Path modules) {
    return modules.resolve(name).resolve(version);
  }
}
