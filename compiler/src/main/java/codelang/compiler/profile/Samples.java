package codelang.compiler.profile;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * What the runtime's {@code debug/sampler.c} wrote.
 *
 * @param stacks how often each list of addresses, the innermost first, was seen
 */
public record Samples(Map<List<Integer>, Integer> stacks) {
  /** The environment variable that tells a program where to write. */
  public static final String VARIABLE = "CODE_PROFILE_SAMPLES";

  /** A sample that is cut short, as by a full disk, is the last. */
  public static Samples read(Path file) throws IOException {
    var stacks = new HashMap<List<Integer>, Integer>();
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      for (List<Integer> head = words(in, 1); !head.isEmpty(); head = words(in, 1)) {
        List<Integer> stack = words(in, head.get(0));
        if (stack.size() == head.get(0)) {
          stacks.merge(stack, 1, Integer::sum);
        }
      }
    }
    return new Samples(stacks);
  }

  private static List<Integer> words(InputStream in, int count) throws IOException {
    IntBuffer buffer =
        ByteBuffer.wrap(in.readNBytes(count * Integer.BYTES))
            .order(ByteOrder.nativeOrder())
            .asIntBuffer();
    var words = new ArrayList<Integer>(buffer.remaining());
    while (buffer.hasRemaining()) {
      words.add(buffer.get());
    }
    return words;
  }

  public Set<Integer> addresses() {
    var addresses = new TreeSet<Integer>();
    stacks.keySet().forEach(addresses::addAll);
    return addresses;
  }
}
