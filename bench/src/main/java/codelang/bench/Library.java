package codelang.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Printing, sorting and handling bytes, against the same in C, the worst gap first. */
final class Library implements Suite {
  /** The programs that read a file named {@code input}. */
  private static final List<String> READERS = List.of("copy", "tally");

  /** What the C twin of each module on a system library links. */
  private static final Map<String, List<String>> LIBRARIES =
      new TreeMap<>(
          Map.of(
              "sqlite", List.of("-lsqlite3"),
              "crypto", List.of("-lcrypto"),
              "jwt", List.of("-lcrypto"),
              "markdown", List.of("-lcmark-gfm", "-lcmark-gfm-extensions"),
              "xml", List.of("-lexpat")));

  private record Row(String name, double code, double c) {
    double ratio() {
      return code / c;
    }
  }

  /** One size of input; {@code rounds} repeats a small one until it can be timed. */
  private record Input(String name, int n, int rounds) {}

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    int n = size(bench);
    var rows = new ArrayList<Row>();
    rows.addAll(
        measure(
            bench,
            "print",
            new Input("print " + n + " lines to a pipe", n, 1),
            new Input("print 1000 lines to a pipe", 1000, 1)));
    rows.addAll(
        measure(
            bench,
            "sort",
            new Input("sort " + n + " numbers", n, 1),
            new Input("sort 100 numbers, " + n / 100 + " times", 100, n / 100)));
    rows.addAll(
        measure(
            bench,
            "copy",
            new Input("copy a file, 64 KiB at a time", 1 << 16, 1),
            new Input("copy a file, 100 bytes at a time", 100, 1)));
    rows.addAll(measure(bench, "tally", new Input("read a file and index its bytes", 0, 3)));
    for (String module : LIBRARIES.keySet()) {
      rows.addAll(
          measure(
              bench,
              "use_" + module,
              new Input(module + ", size 1, " + n / 10 + " times", 1, n / 10),
              new Input(module + ", size " + n / 10 + ", 10 times", n / 10, 10)));
    }
    if (rows.isEmpty()) {
      return;
    }
    rows.sort(Comparator.comparing(Row::ratio).reversed());
    var table = new Table("bundled modules", "Code, ms", "C, ms", "Code / C");
    rows.forEach(row -> table.row(row.name(), row.code() * 1000, row.c() * 1000, row.ratio()));
    table.print(bench.out());
  }

  private static int size(Bench bench) {
    return switch (bench.options().size()) {
      case SMALL -> 10_000;
      case FULL -> 1_000_000;
      case LARGE -> 10_000_000;
    };
  }

  private static List<Row> measure(Bench bench, String program, Input... inputs)
      throws IOException, InterruptedException {
    var rows = new ArrayList<Row>();
    if (!bench.selects(program)) {
      return rows;
    }
    Path sources = bench.options().workloads().resolve("library");
    Path code = bench.buildCode(sources.resolve(program + ".code"));
    List<String> libraries = LIBRARIES.getOrDefault(program.replace("use_", ""), List.of());
    Path c = bench.buildC(sources.resolve(program + ".c"), libraries.toArray());
    if (READERS.contains(program)) {
      for (Path reader : List.of(code, c)) {
        Command.beside(reader, "sh", "-c", "seq $0 >input", 10 * size(bench)).run();
      }
    }
    for (Input input : inputs) {
      String checksum = piped(c, input).run();
      Timings timings =
          bench.race(
              List.of(
                  Contender.of("Code", piped(code, input)).printing(checksum),
                  Contender.of("C", piped(c, input)).printing(checksum)));
      rows.add(new Row(input.name(), timings.seconds("Code"), timings.seconds("C")));
    }
    return rows;
  }

  private static Command piped(Path program, Input input) {
    return Command.beside(program, "sh", "-c", "\"$0\" | cksum", program)
        .with("BENCH_N", input.n())
        .with("BENCH_ROUNDS", input.rounds());
  }
}
