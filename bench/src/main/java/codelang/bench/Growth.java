package codelang.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Times everyday idioms at n and at 10n steps, and names those that are quadratic. */
final class Growth implements Suite {
  /** Linear time grows 10 times and quadratic time 100 times. */
  private static final double QUADRATIC_RATIO = 30;

  /** Steps that cost less copy nothing large, though leaving the cache may triple their time. */
  private static final double CHEAP_STEP_MICROSECONDS = 0.4;

  /** The quickest round at each size, in milliseconds. */
  record Times(String idiom, int n, double small, double large) {
    /** Reads the lines that rounds.code prints. */
    static Times parse(String idiom, int n, String rounds) {
      return new Times(idiom, n, quickest(rounds, n), quickest(rounds, 10 * n));
    }

    private static double quickest(String rounds, int size) {
      String start = size + " ";
      return rounds
          .lines()
          .filter(line -> line.startsWith(start))
          .mapToDouble(line -> Double.parseDouble(line.substring(start.length())))
          .min()
          .orElseThrow();
    }

    double ratio() {
      return large / small;
    }

    double stepMicroseconds() {
      return large * 1000 / (10 * n);
    }

    /** Growing, but so cheap that a step's fixed cost could hide a copy, or noise feign one. */
    boolean isDoubtful() {
      return ratio() > 13 && stepMicroseconds() < 5;
    }

    boolean isQuadratic() {
      return ratio() > QUADRATIC_RATIO && stepMicroseconds() > CHEAP_STEP_MICROSECONDS;
    }
  }

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    Path directory = bench.options().workloads().resolve("growth");
    var summary = new Table("program", "idioms", "quadratic", "dearest step, µs");
    var quadratic = new Table("program", "quadratic idiom", "n", "10n / n", "step at 10n, µs");
    boolean measured = false;
    boolean linear = true;
    for (GrowthProgram program : GrowthProgram.all(directory)) {
      if (!bench.selects(program.name())) {
        continue;
      }
      List<Times> all = measure(bench, program, directory);
      List<Times> slow = all.stream().filter(Times::isQuadratic).toList();
      summary.row(program.name(), all.size(), slow.size(), all.get(0).stepMicroseconds());
      for (Times one : slow) {
        quadratic.row(program.name(), one.idiom(), one.n(), one.ratio(), one.stepMicroseconds());
      }
      measured = true;
      linear &= slow.isEmpty();
    }
    if (!linear) {
      quadratic.print(bench.out());
    }
    if (measured) {
      summary.print(bench.out());
    }
  }

  /** The times of each idiom, the dearest first. */
  private static List<Times> measure(Bench bench, GrowthProgram program, Path directory)
      throws IOException, InterruptedException {
    int n =
        switch (bench.options().size()) {
          case SMALL -> 20;
          case FULL -> 2000;
          case LARGE -> 20_000;
        };
    Path work = bench.newDirectory();
    Command command = Command.in(work, bench.buildCode(program.save(directory, work)));
    var all = new ArrayList<Times>();
    for (String idiom : program.idioms()) {
      Times times = time(command, idiom, n);
      all.add(times.isDoubtful() ? time(command, idiom, 5 * n) : times);
    }
    all.sort(Comparator.comparingDouble(Times::stepMicroseconds).reversed());
    return all;
  }

  private static Times time(Command command, String idiom, int n)
      throws IOException, InterruptedException {
    try {
      return Times.parse(idiom, n, command.with("IDIOM", idiom).with("N", n).run());
    } catch (IOException failure) {
      throw new IOException(idiom + ": " + failure.getMessage(), failure);
    }
  }
}
