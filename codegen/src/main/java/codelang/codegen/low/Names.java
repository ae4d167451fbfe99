package codelang.codegen.low;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.UUID;

/** Makes identifiers of C from users' text. */
public final class Names {
  private static final int LONGEST = 64;

  private Names() {}

  /** A part of an identifier. Different names give different parts. */
  public static String mangle(String name) {
    var mangled = new StringBuilder();
    for (byte b : name.getBytes(StandardCharsets.UTF_8)) {
      if (b > 0 && Character.isLetterOrDigit(b)) {
        mangled.append((char) b);
      } else {
        mangled.append('_').append(HexFormat.of().toHexDigits(b));
      }
    }
    return mangled.toString();
  }

  /** The identifier, or if that is long its start and a digest. */
  public static String abbreviate(String identifier) {
    if (identifier.length() <= LONGEST) {
      return identifier;
    }
    UUID digest = UUID.nameUUIDFromBytes(identifier.getBytes(StandardCharsets.UTF_8));
    return identifier.substring(0, 40) + "_" + digest.toString().replace("-", "");
  }
}
