package codelang.compiler.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;

/**
 * What a tool made, with the paths that it turned out to depend on. They cannot be in the key,
 * since only the tool can name them, so the entry starts with {@link Facts} about them.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too big to copy.
public record Derived(byte[] content, Collection<Path> sources) {
  /** Runs the tool. */
  public interface Producer {
    Derived produce() throws IOException;
  }

  /** Returns an entry's content, which is made again if it is missing or a source has changed. */
  public static byte[] get(Cache cache, Survey survey, String key, Producer producer)
      throws IOException {
    byte[] entry =
        cache.computeIfAbsent(
            key,
            found -> survey.confirms(new String(found, Integer.BYTES, factsLength(found), UTF_8)),
            () -> producer.produce().encode(survey));
    return Arrays.copyOfRange(entry, Integer.BYTES + factsLength(entry), entry.length);
  }

  private static int factsLength(byte[] entry) {
    return ByteBuffer.wrap(entry).getInt();
  }

  private byte[] encode(Survey survey) {
    byte[] facts = survey.facts(sources).text().getBytes(UTF_8);
    return ByteBuffer.allocate(Integer.BYTES + facts.length + content.length)
        .putInt(facts.length)
        .put(facts)
        .put(content)
        .array();
  }
}
