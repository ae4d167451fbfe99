package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sort and Unique against Java's own, on each side of every change of algorithm. */
final class OrderingTest {
  private static final String PROGRAM =
      """
      link "console" as c
      link "json" as json
      link "arrays" as arrays
      loop
          emit ReadLine to c get { value as line }
          if line = null, break
          emit Parse { text = line } to json get { value as keys }
          rows = []
          loop i, key over keys, rows += { key = key, i = i }
          emit Sort { value = keys } to arrays get up
          emit Sort { value = keys, descending = true } to arrays get down
          emit Unique { value = keys } to arrays get unique
          emit Sort { value = rows, by = "key", descending = true } to arrays get ranked
          places = []
          loop row over ranked.value, places += row.i
          results = [up.value, down.value, unique.value, places]
          emit Print { value = "$results" } to c
      """;

  private final Random random = new Random(1);
  private final Gson gson = new Gson();
  private final StringBuilder input = new StringBuilder();
  private final JsonArray expected = new JsonArray();

  @Test
  void agreeWithJava(@TempDir Path directory) {
    Comparator<String> byCodePoint =
        Comparator.comparing(text -> text.codePoints().toArray(), Arrays::compare);
    for (int size : List.of(0, 1, 2, 12, 13, 100, 511, 512, 3000)) {
      add(size, () -> random.nextInt(), Comparator.naturalOrder());
      add(size, () -> random.nextInt(20) - 10, Comparator.naturalOrder());
      add(
          size,
          () -> Math.scalb(random.nextGaussian(), random.nextInt(200) - 100),
          Comparator.naturalOrder());
      add(size, this::word, byCodePoint);
      add(size, () -> "https://example.test/" + word(), byCodePoint);
    }
    int[] rising = {0};
    add(1000, () -> rising[0] += random.nextInt(2), Comparator.naturalOrder());

    Workspace workspace = new Workspace(directory).sanitized().build(PROGRAM);
    List<String> lines =
        workspace.feed(input.toString(), "./program").succeeds().out().lines().toList();

    assertThat(lines).hasSize(expected.size());
    for (int i = 0; i < lines.size(); i++) {
      assertThat(JsonParser.parseString(lines.get(i))).as("list %d", i).isEqualTo(expected.get(i));
    }
  }

  /** Few letters and long runs, so that many words share their first eight bytes. */
  private String word() {
    List<String> pieces = List.of("\0", "a", "aaaaaaa", "é", "ｚ", "🐟");
    var word = new StringBuilder();
    for (int left = random.nextInt(6); left > 0; left--) {
      word.append(pieces.get(random.nextInt(pieces.size())));
    }
    return word.toString();
  }

  private <T> void add(int size, Supplier<T> source, Comparator<T> order) {
    List<T> keys = Stream.generate(source).limit(size).toList();
    input.append(gson.toJson(keys)).append('\n');
    var results = new ArrayList<List<?>>();
    results.add(keys.stream().sorted(order).toList());
    results.add(keys.stream().sorted(order.reversed()).toList());
    results.add(keys.stream().distinct().toList());
    results.add(
        IntStream.range(0, size)
            .boxed()
            .sorted(Comparator.comparing(keys::get, order.reversed()))
            .toList());
    expected.add(gson.toJsonTree(results));
  }
}
