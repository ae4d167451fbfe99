package codelang.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What every suite shares: the options, scratch space, the two compilers and the stopwatch. */
public final class Bench {
  private final Options options;
  private final Path scratch;
  private final PrintStream out;
  private final Path meter;
  private final Set<String> rows = new LinkedHashSet<>();

  Bench(Options options, Path scratch, PrintStream out) throws IOException, InterruptedException {
    this.options = options;
    this.scratch = scratch;
    this.out = out;
    this.meter = buildC(options.workloads().resolve("meter/meter.c"));
  }

  public Options options() {
    return options;
  }

  /** Whether the row of this name is to be measured. A suite asks about each of its rows. */
  public boolean selects(String row) {
    rows.add(row);
    return options.only().isEmpty() || options.only().contains(row);
  }

  /** Refuses a name in ONLY that none of the suites run so far has a row for. */
  void checkSelection() {
    Options.requireAmong("ONLY", options.only(), rows);
  }

  /** Where a suite prints its report. */
  public PrintStream out() {
    return out;
  }

  /** A new empty directory, removed when the run ends. */
  public Path newDirectory() throws IOException {
    return Files.createTempDirectory(scratch, "work");
  }

  /** Builds a Code program with the default flags and {@code extra}; returns the artifact. */
  public Path buildCode(Path source, Object... extra) throws IOException, InterruptedException {
    return build(List.of(options.code(), "build", source), extra);
  }

  /** Builds a C program as the yardstick is built; {@code extra} follows the source. */
  public Path buildC(Path source, Object... extra) throws IOException, InterruptedException {
    return build(List.of("gcc", "-O2", "-ffp-contract=off", source, "-lm"), extra);
  }

  private Path build(List<Object> tool, Object... extra) throws IOException, InterruptedException {
    Path directory = newDirectory();
    Path artifact = directory.resolve("artifact");
    var words = new ArrayList<>(tool);
    Collections.addAll(words, extra);
    Collections.addAll(words, "-o", artifact);
    Command.in(directory, words.toArray()).run();
    return artifact;
  }

  public static boolean isInstalled(String tool) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory, tool)));
  }

  /** The median timing of each contender, by name, over the number of runs asked for. */
  public Timings race(List<Contender> contenders) throws IOException, InterruptedException {
    return race(contenders, options.runs());
  }

  /** Contenders take turns, a different one first each time, so a noisy spell is shared by all. */
  public Timings race(List<Contender> contenders, int runs)
      throws IOException, InterruptedException {
    var samples = new LinkedHashMap<String, List<Timing>>();
    var order = new ArrayList<>(contenders);
    for (int run = 0; run < runs; run++) {
      for (Contender contender : order) {
        samples.computeIfAbsent(contender.name(), name -> new ArrayList<>()).add(time(contender));
      }
      Collections.rotate(order, 1);
    }
    var medians = new LinkedHashMap<String, Timing>();
    samples.forEach((name, taken) -> medians.put(name, Timing.median(taken)));
    return new Timings(medians);
  }

  private Timing time(Contender contender) throws IOException, InterruptedException {
    contender.before().run();
    Path report = scratch.resolve("usage");
    String output = contender.command().under(meter, report).run();
    if (!contender.accepts().test(output)) {
      String start = output.substring(0, Math.min(output.length(), 80)).strip();
      throw new IOException(contender.name() + " printed the wrong result: " + start);
    }
    List<Double> figures = Files.readAllLines(report, UTF_8).stream().map(Double::valueOf).toList();
    double seconds = figures.get(options.clock() == Options.Clock.WALL ? 0 : 1);
    return new Timing(seconds, figures.get(2) / 1024);
  }
}
