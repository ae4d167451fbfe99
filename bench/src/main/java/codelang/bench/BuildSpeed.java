package codelang.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * How long builds take, in units of U: the time of {@code cc -O2} on an empty {@code main},
 * measured in turn with each case. Every case starts from a cache that holds the runtime, and has a
 * resident compiler that has done some builds already. CLOCK=cpu does not count that one's time.
 */
final class BuildSpeed implements Suite {
  private static final int LINES = 5_000;
  private static final int TESTS = 20;
  private static final int WARM_UP_BUILDS = 3;

  /** The short cases need more samples for a steady median. */
  private static final int SHORT_RUNS_FACTOR = 5;

  private record Row(String name, double seconds, double units, double ceiling) {}

  private final List<Row> rows = new ArrayList<>();

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    var workshop = new Workshop(bench);
    try {
      if (bench.selects("small")) {
        small(workshop);
      }
      if (bench.selects("reports")) {
        application(workshop, "reports", ReportsProgram::new);
      }
      if (bench.selects("editor-like")) {
        application(workshop, "editor-like", EditorProgram::new);
      }
    } finally {
      workshop.code(workshop.directory, "server", "stop").run();
    }
    if (!rows.isEmpty()) {
      rows.sort(Comparator.comparingDouble(row -> -row.units() / row.ceiling()));
      var table = new Table("build", "ms", "U", "ceiling, U");
      rows.forEach(row -> table.row(row.name(), row.seconds() * 1000, row.units(), row.ceiling()));
      table.print(bench.out());
    }
    if (bench.selects("scaling")) {
      scaling(workshop);
    }
  }

  private void small(Workshop shop) throws IOException, InterruptedException {
    Path project = shop.bench.newDirectory();
    Files.copy(shop.samples.resolve("small.code"), project.resolve("main.code"));
    Command build = shop.code(project, "build", "-o", "program");
    int runs = shop.bench.options().runs() * SHORT_RUNS_FACTOR;
    measure(shop, runs, "new, 20 lines", 3, shop.anew(build));
    Contender alone = shop.anew(build.with("CODE_SERVER", 0));
    measure(shop, runs, "new, 20 lines, CODE_SERVER=0", 11, alone);
    measure(shop, runs, "20 lines, nothing changed", 0.5, Contender.of("build", build));

    Command run = shop.code(project, "run");
    run.run();
    Timings timings =
        shop.race(
            runs,
            Contender.of("run", run).printing("3 lines, 13.75 in all\n"),
            Contender.of("program", Command.in(project, "./program")));
    double overhead = timings.seconds("run") - timings.seconds("program");
    rows.add(new Row("`code run`, unchanged", overhead, overhead / timings.seconds("U"), 0.2));
  }

  private void application(Workshop shop, String name, Supplier<GeneratedProgram> generator)
      throws IOException, InterruptedException {
    int runs = shop.bench.options().runs();
    int lines = shop.lines();
    Command brief = shop.code(shop.project(generator.get(), 200), "build");
    measure(shop, runs * SHORT_RUNS_FACTOR, name + ": new, 200 lines", 20, shop.anew(brief));

    GeneratedProgram program = generator.get();
    Path project = shop.project(program, lines);
    Contender.Step edit = () -> program.edit(project);
    Command release = shop.code(project, "build", "-o", "release");
    Command debug = shop.code(project, "build", "-g", "-o", "debug");
    measure(shop, runs, name + ": new, " + lines + " lines", 100, shop.anew(release));
    measure(shop, runs, name + ": after an edit", 20, Contender.of("build", release).after(edit));
    measure(shop, runs, name + ": `--debug`, new", 25, shop.anew(debug));
    Contender debugEdit = Contender.of("build", debug).after(edit);
    measure(shop, runs, name + ": `--debug`, after an edit", 6, debugEdit);
    String result = Command.in(project, "./debug").run();
    if (result.isBlank() || !result.equals(Command.in(project, "./release").run())) {
      throw new IOException("the two builds of " + name + " do not print the same result");
    }

    Path tests = Files.createDirectory(project.resolve("tests"));
    for (int i = 0; i < TESTS; i++) {
      String test =
          "link \"../main\"\nemit Sqrt { value = %s } to math get r\nassert r.value = %s\n";
      Files.writeString(tests.resolve("t" + i + ".code"), test.formatted(i * i, i));
    }
    Contender test = Contender.of("build", shop.code(project, "test")).after(edit);
    measure(shop, runs, name + ": " + TESTS + " tests, after an edit", 100, test);

    GeneratedProgram.addComputedLink(project);
    measure(shop, runs, name + ": new, with a computed link", 125, shop.anew(release));
  }

  /** The contender is called "build". */
  private void measure(Workshop shop, int runs, String title, double ceiling, Contender build)
      throws IOException, InterruptedException {
    shop.race(Math.min(runs, WARM_UP_BUILDS), build);
    Timings timings = shop.race(runs, build);
    double seconds = timings.seconds("build");
    rows.add(new Row(title, seconds, seconds / timings.seconds("U"), ceiling));
  }

  /** One run of each, since the larger takes long. With no server, all the memory is counted. */
  private static void scaling(Workshop shop) throws IOException, InterruptedException {
    var table = new Table("lines", "s", "ms a line", "peak MB", "KB a line");
    for (int lines : List.of(shop.lines(), 10 * shop.lines())) {
      Command build = shop.code(shop.project(new ReportsProgram(), lines), "build");
      Timing timing = shop.race(1, shop.anew(build.with("CODE_SERVER", 0))).of("build");
      table.row(
          lines,
          timing.seconds(),
          timing.seconds() * 1000 / lines,
          timing.megabytes(),
          timing.megabytes() * 1024 / lines);
    }
    table.print(shop.bench.out());
  }

  /** A cache and a resident compiler of the suite's own. */
  private static final class Workshop {
    final Bench bench;
    final Path samples;
    final Path directory;
    private final List<Path> runtimeEntries;

    Workshop(Bench bench) throws IOException, InterruptedException {
      this.bench = bench;
      samples = bench.options().workloads().resolve("build-speed");
      directory = bench.newDirectory();
      Path everyPart = project(new EditorProgram(), 50);
      for (Path program : List.of(bench.options().workloads().resolve("startup"), everyPart)) {
        code(directory, "build", program, "-o", "warm-up").with("CODE_SERVER", 0).run();
      }
      GeneratedProgram.addComputedLink(everyPart);
      code(everyPart, "build").with("CODE_SERVER", 0).run();
      runtimeEntries = cacheFiles();
    }

    int lines() {
      return bench.options().size() == Options.Size.SMALL ? LINES / 10 : LINES;
    }

    Path project(GeneratedProgram program, int lines) throws IOException {
      Path project = bench.newDirectory();
      program.write(project, lines);
      return project;
    }

    Command code(Path project, Object... arguments) {
      return Command.in(project, arguments)
          .under(bench.options().code())
          .with("CODE_CACHE_DIR", directory.resolve("cache"))
          .with("CODE_SERVER", 1)
          .with("XDG_RUNTIME_DIR", directory);
    }

    Timings race(int runs, Contender... cases) throws IOException, InterruptedException {
      var contenders = new ArrayList<>(List.of(cases));
      Path empty = samples.resolve("empty.c");
      contenders.add(Contender.of("U", Command.in(directory, "cc", "-O2", empty, "-o", "empty")));
      return bench.race(contenders, runs);
    }

    /** Before each run, the cache forgets all but the runtime. */
    Contender anew(Command build) {
      return Contender.of("build", build)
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
  }
}
