package codelang.compiler.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** Names a cache entry by the SHA-256 of everything that went into it. */
public final class Key {
  private final MessageDigest digest = sha256();

  /** Each part goes in with its length, so that no two lists of parts read alike. */
  public Key add(byte[] part) {
    digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(part.length).array());
    digest.update(part);
    return this;
  }

  public Key add(String part) {
    return add(part.getBytes(UTF_8));
  }

  public Key add(List<String> parts) {
    return add(String.join("\0", parts));
  }

  /** Finishes the key. */
  public String name() {
    return HexFormat.of().formatHex(digest.digest());
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }
}
