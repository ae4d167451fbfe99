package codelang.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How the time of the commands that only read source grows with ten times as much of it. */
final class SourceTools implements Suite {
  private static final int SMALL = 5_000;
  private static final int LARGE = 50_000;

  /** Twenty lines, in the standard layout and free of findings, numbered by {@code #}. */
  private static final String PART =
      """
      | Prices the orders of region #.
      type Order# = { id ∈ Number, tags ∈ Array of String, … }
      seen# = {}

      Price# { order ∈ Order#, rate ∈ Number } =>
          total = 0
          loop i, item over order.items
              if item.count ≤ 0 or item ∈ Cancelled, continue
              total += item.count * item.price * (1 - rate) + i
          seen#["order $order.id"] = total
          return Priced { total = total, rest = order.tags[1, length) }

      items# = [
          { count = 2, price = 9.5 }
          { count = 1, price = -3 }
      ]
      emit Price# { order = { id = #, tags = ["new"], items = items# }, rate = 0.1 } to this get r#
      if r# ∉ Exception
          assert r#.total > 0 and not r#.rest = ["old"]  | never the first tag
      items#[0].count += 1
      """;

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    List<String> commands =
        Stream.of("check", "format --check")
            .filter(command -> bench.selects(command.split(" ", 2)[0]))
            .toList();
    if (commands.isEmpty()) {
      return;
    }
    var table = new Table("command", "5,000 lines, s", "50,000 lines, s", "ratio");
    Path small = program(bench, SMALL);
    Path large = program(bench, LARGE);
    for (String command : commands) {
      Timings timings =
          bench.race(
              List.of(
                  contender(bench, "small", command, small),
                  contender(bench, "large", command, large)));
      double smallTime = timings.seconds("small");
      double largeTime = timings.seconds("large");
      table.row("code " + command, smallTime, largeTime, largeTime / smallTime);
    }
    table.print(bench.out());
  }

  private static Contender contender(Bench bench, String name, String command, Path directory) {
    var words = new ArrayList<Object>(List.of(bench.options().code()));
    words.addAll(List.of(command.split(" ", -1)));
    words.add("main.code");
    return Contender.of(name, Command.in(directory, words.toArray()));
  }

  static Path program(Bench bench, int lines) throws IOException {
    var text = new StringBuilder();
    for (int part = 0; part < lines / PART.lines().count(); part++) {
      text.append(PART.replace("#", Integer.toString(part)));
    }
    Path directory = bench.newDirectory();
    Files.writeString(directory.resolve("main.code"), text);
    return directory;
  }
}
