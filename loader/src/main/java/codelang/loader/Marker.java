package codelang.loader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The file that {@code code install} writes for a bundled module. A link that finds one, under any
 * name, links that module; the runtime's {@code link/marker.c} does the same while a program runs.
 */
public final class Marker {
  private static final String START = "code-bundled-module ";
  private static final int LONGEST_NAME = 63;

  private Marker() {}

  /** Returns the whole content of a module's marker. */
  public static byte[] of(String module) {
    return (START + module + "\n").getBytes(ISO_8859_1);
  }

  /** Returns the module that the file stands for, if it is a marker. */
  static Optional<String> read(Path file) throws LinkException {
    try (InputStream content = Files.newInputStream(file)) {
      String text = new String(content.readNBytes(START.length() + LONGEST_NAME + 1), ISO_8859_1);
      return text.startsWith(START) && text.matches(START + "[a-z0-9_]+\n")
          ? Optional.of(text.substring(START.length()).strip())
          : Optional.empty();
    } catch (IOException e) {
      throw LinkException.cannotRead(file, e);
    }
  }
}
