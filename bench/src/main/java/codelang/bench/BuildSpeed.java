package codelang.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How long builds take, in units of U: the time of {@code cc -O2} on an empty {@code main},
 * measured in turn with each case. Every case starts from a cache that holds the runtime.
 */
final class BuildSpeed implements Suite {
  private static final int LINES = 5_000;
  private static final int LINES_PER_FILE = 250;

  /** The short cases need more samples for a steady median. */
  private static final int SHORT_RUNS_FACTOR = 5;

  private record Row(String name, double seconds, double units, double ceiling) {}

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    var rows = new ArrayList<Row>();
    if (bench.selects("small")) {
      rows.addAll(small(new Project(bench)));
    }
    if (bench.selects("application")) {
      rows.addAll(application(new Project(bench)));
    }
    if (!rows.isEmpty()) {
      rows.sort(Comparator.comparingDouble(row -> -row.units() / row.ceiling()));
      var table = new Table("build", "ms", "U", "ceiling, U");
      rows.forEach(row -> table.row(row.name(), row.seconds() * 1000, row.units(), row.ceiling()));
      table.print(bench.out());
    }
    if (bench.selects("scaling")) {
      scaling(bench);
    }
  }

  private static List<Row> small(Project project) throws IOException, InterruptedException {
    Path main = project.directory.resolve("main.code");
    Files.copy(project.samples.resolve("small.code"), main);
    Command build = project.code("build", "-o", "program");
    Command run = project.code("run");
    run.run();
    int runs = project.bench.options().runs() * SHORT_RUNS_FACTOR;
    Map<String, Timing> fresh = project.race(runs, project.fromRuntimeOnly("new", build));
    run.run();
    Map<String, Timing> again =
        project.race(
            runs,
            Contender.of("build", build),
            Contender.of("run", run).printing("3 lines, 13.75 in all\n"),
            Contender.of("program", Command.in(project.directory, "./program")));
    double overhead = again.get("run").seconds() - again.get("program").seconds();
    return List.of(
        row("a new 20-line program", fresh, "new", 12),
        row("the same, nothing changed", again, "build", 2),
        new Row("`code run`, unchanged", overhead, overhead / again.get("U").seconds(), 0.5));
  }

  private static List<Row> application(Project project) throws IOException, InterruptedException {
    project.writeApplication(LINES);
    int runs = project.bench.options().runs();
    Command build = project.code("build", "-o", "program");
    Map<String, Timing> fresh =
        project.race(
            runs,
            project.fromRuntimeOnly("release", build),
            project.fromRuntimeOnly("debug", project.code("build", "-g", "-o", "program")));
    build.run();
    Map<String, Timing> edited =
        project.race(runs, Contender.of("edit", build).after(project::addLine));
    Command.in(project.directory, "./program").run();
    return List.of(
        row("5,000 lines in 20 files", fresh, "release", 220),
        row("the same with --debug", fresh, "debug", 80),
        row("the same after a one-line edit", edited, "edit", 60));
  }

  /** One run of each, since the larger takes long. */
  private static void scaling(Bench bench) throws IOException, InterruptedException {
    var table = new Table("lines", "s", "ms a line", "peak MB", "KB a line");
    int smallest = bench.options().size() == Options.Size.SMALL ? LINES / 10 : LINES;
    for (int lines : List.of(smallest, 10 * smallest)) {
      var project = new Project(bench);
      project.writeApplication(lines);
      Timing timing =
          project.race(1, project.fromRuntimeOnly("build", project.code("build"))).get("build");
      table.row(
          lines,
          timing.seconds(),
          timing.seconds() * 1000 / lines,
          timing.megabytes(),
          timing.megabytes() * 1024 / lines);
    }
    table.print(bench.out());
  }

  private static Row row(String title, Map<String, Timing> timings, String name, double ceiling) {
    double seconds = timings.get(name).seconds();
    return new Row(title, seconds, seconds / timings.get("U").seconds(), ceiling);
  }

  /** A directory of sources, with a cache of its own. */
  private static final class Project {
    final Bench bench;
    final Path samples;
    final Path directory;
    private final List<Path> runtimeEntries;
    private int edits;

    Project(Bench bench) throws IOException, InterruptedException {
      this.bench = bench;
      samples = bench.options().workloads().resolve("build-speed");
      directory = bench.newDirectory();
      code("build", bench.options().workloads().resolve("startup"), "-o", "warm-up").run();
      runtimeEntries = cacheFiles();
    }

    Command code(Object... arguments) {
      return Command.in(directory, arguments)
          .under(bench.options().code())
          .with("CODE_CACHE_DIR", directory.resolve("cache"));
    }

    Map<String, Timing> race(int runs, Contender... cases)
        throws IOException, InterruptedException {
      var contenders = new ArrayList<>(List.of(cases));
      Path empty = samples.resolve("empty.c");
      contenders.add(Contender.of("U", Command.in(directory, "cc", "-O2", empty, "-o", "empty")));
      return bench.race(contenders, runs);
    }

    /** Before each run, the cache forgets all but the runtime. */
    Contender fromRuntimeOnly(String name, Command command) {
      return Contender.of(name, command)
          .after(
              () -> {
                for (Path file : cacheFiles()) {
                  if (!runtimeEntries.contains(file)) {
                    Files.delete(file);
                  }
                }
              });
    }

    private List<Path> cacheFiles() throws IOException {
      try (Stream<Path> files = Files.walk(directory.resolve("cache"))) {
        return files.filter(Files::isRegularFile).toList();
      }
    }

    /** Files of copies of one 50-line part, whose {@code #} becomes a different number in each. */
    void writeApplication(int lines) throws IOException {
      String part = Files.readString(samples.resolve("part.code.in"));
      var main = new StringBuilder();
      int number = 0;
      for (int file = 0; file < lines / LINES_PER_FILE; file++) {
        var text = new StringBuilder();
        for (int i = 0; i < LINES_PER_FILE / part.lines().count(); i++) {
          text.append(part.replace("#", Integer.toString(++number)));
        }
        Files.writeString(directory.resolve("file" + file + ".code"), text);
        main.append("link \"file").append(file).append("\"\n");
      }
      Files.writeString(directory.resolve("main.code"), main);
    }

    /** Inserts a statement with a new constant into a hot handler, which moves every later line. */
    void addLine() throws IOException {
      Path file = directory.resolve("file7.code");
      String line = "    if rate = " + ++edits + ".25, total = 1\n";
      Files.writeString(file, Files.readString(file).replaceFirst("    total = 0\n", "$0" + line));
    }
  }
}
