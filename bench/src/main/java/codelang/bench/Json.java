package codelang.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Parsing and writing JSON against Node. The programs time themselves, to leave out reading. */
final class Json implements Suite {
  private static final List<String> WORDS =
      List.of("river", "level", "of", "the", "café", "mountain", "日本語", "a", "\\\"so\\\"", "\\n");

  /** An input is one array of its items, or one small document for each. */
  private record Input(String name, boolean oneDocument, Function<Random, String> item) {}

  private static final List<Input> INPUTS =
      List.of(
          new Input("json_records", true, Json::order),
          new Input("json_numbers", true, Json::point),
          new Input("json_text", true, random -> sentence(random, 80)),
          new Input("json_small", false, Json::order));

  private record Run(double parsing, double writing) {}

  private record Row(String name, double code, double node) {}

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    List<Input> inputs = INPUTS.stream().filter(i -> bench.selects(i.name())).toList();
    if (inputs.isEmpty()) {
      return;
    }
    if (!Bench.isInstalled("node")) {
      bench.out().println("JSON: skipped, because node is not installed");
      return;
    }
    Path sources = bench.options().workloads().resolve("json");
    Path program = bench.buildCode(sources.resolve("main.code"));
    Path file = bench.newDirectory().resolve("input");
    int megabytes = bench.options().size() == Options.Size.SMALL ? 1 : 50;
    var rows = new ArrayList<Row>();
    for (Input input : inputs) {
      String text = generate(input, megabytes * 1_000_000);
      Files.writeString(file, text, UTF_8);
      long size = text.chars().filter(c -> c != '\n').count();
      var code = new ArrayList<Run>();
      var node = new ArrayList<Run>();
      for (int i = 0; i < bench.options().runs(); i++) {
        code.add(measure(Command.in(sources, program, file), size));
        node.add(measure(Command.in(sources, "node", "main.js", file), size));
      }
      String name = input.name();
      rows.add(new Row(name + " parse", median(code, Run::parsing), median(node, Run::parsing)));
      rows.add(
          new Row(name + " stringify", median(code, Run::writing), median(node, Run::writing)));
    }
    rows.sort(Comparator.comparingDouble(row -> row.node() / row.code()));
    var table = new Table("JSON, " + megabytes + " MB", "Code ms", "Node ms", "Code / Node");
    rows.forEach(row -> table.row(row.name(), row.code(), row.node(), row.code() / row.node()));
    table.print(bench.out());
  }

  /** The input is in the form that both write, so each must write as much as it read. */
  private static Run measure(Command command, long size) throws IOException, InterruptedException {
    String[] words = command.run().strip().split(" ", -1);
    if (Long.parseLong(words[2]) != size) {
      throw new IOException(command + " wrote " + words[2] + " characters, not " + size);
    }
    return new Run(Double.parseDouble(words[0]), Double.parseDouble(words[1]));
  }

  private static double median(List<Run> runs, ToDoubleFunction<Run> figure) {
    return runs.stream().mapToDouble(figure).sorted().toArray()[runs.size() / 2];
  }

  private static String generate(Input input, int size) {
    var random = new Random(1);
    var text = input.oneDocument() ? new StringJoiner(",", "[", "]") : new StringJoiner("\n");
    while (text.length() < size) {
      text.add(input.item().apply(random));
    }
    return text.toString();
  }

  private static String order(Random random) {
    return String.format(
        Locale.ROOT,
        "{\"id\":%d,\"customer\":{\"name\":%s,\"email\":\"user%d@example.com\"},\"paid\":%b,"
            + "\"total\":%s,\"coupon\":null,\"items\":[%d,%d,%d],\"note\":%s}",
        random.nextInt(100_000_000),
        sentence(random, 2),
        random.nextInt(100_000),
        random.nextBoolean(),
        decimal(random, 10),
        random.nextInt(1000),
        random.nextInt(1000),
        random.nextInt(1000),
        sentence(random, 6));
  }

  private static String point(Random random) {
    return "[" + decimal(random, 100_000_000_000L) + "," + decimal(random, 100_000) + "]";
  }

  private static String decimal(Random random, long fractions) {
    return random.nextInt(1, 1000) + "." + random.nextLong(fractions) + random.nextInt(1, 10);
  }

  private static String sentence(Random random, int words) {
    var text = new StringJoiner(" ", "\"", "\"");
    random.ints(words, 0, WORDS.size()).forEach(index -> text.add(WORDS.get(index)));
    return text.toString();
  }
}
