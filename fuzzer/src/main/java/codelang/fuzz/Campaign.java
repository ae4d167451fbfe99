package codelang.fuzz;

import codelang.harness.Workspace;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tests the batches of consecutive seeds on several threads, up to the first difference. */
final class Campaign {
  private static final int REPORT_EVERY = 20;

  private final long firstSeed;
  private final long seeds;
  private final LongFunction<List<Build>> builds;
  private final PrintStream log;
  private final long started = System.nanoTime();
  private final AtomicLong taken = new AtomicLong();
  private final AtomicLong finished = new AtomicLong();
  private final LongAdder statements = new LongAdder();
  private final LongAdder reached = new LongAdder();
  private final LongAdder steps = new LongAdder();
  private final AtomicReference<Fuzzer.@Nullable Finding> found = new AtomicReference<>();

  /** {@code builds} gives, for a seed, the ways to compile its batches. */
  Campaign(long firstSeed, long programs, LongFunction<List<Build>> builds, PrintStream log) {
    this.firstSeed = firstSeed;
    this.seeds = (programs + Fuzzer.PROGRAMS_PER_SEED - 1) / Fuzzer.PROGRAMS_PER_SEED;
    this.builds = builds;
    this.log = log;
  }

  /** Every batch meets our optimiser; the other builds take a share. */
  static List<Build> usualBuilds(long seed) {
    Build optimised =
        seed % 10 == 1 ? Build.DEFAULT : seed % 50 == 25 ? Build.SANITIZED : Build.PASSES_ONLY;
    return seed % 10 == 2 ? List.of(Build.DEBUG, optimised) : List.of(optimised);
  }

  /** The first difference, shrunk, if there is one. */
  Optional<Fuzzer.Finding> run(Workspace workspace, int threads, Deadline deadline) {
    IntStream.range(0, threads)
        .parallel()
        .forEach(i -> work(new Fuzzer(workspace.in("thread" + i), deadline)));
    report();
    return Optional.ofNullable(found.get()).map(new Fuzzer(workspace, deadline)::shrink);
  }

  private void work(Fuzzer fuzzer) {
    for (long next; found.get() == null && (next = taken.getAndIncrement()) < seeds; ) {
      long seed = firstSeed + next;
      var dice = new Dice(~seed);
      fuzzer.generate(seed).stream()
          .takeWhile(batch -> found.get() == null)
          .forEach(batch -> test(fuzzer, batch, seed, dice));
      long done = finished.incrementAndGet();
      if (done % REPORT_EVERY == 0 && done < seeds) {
        report();
      }
    }
  }

  private void test(Fuzzer fuzzer, Batch batch, long seed, Dice dice) {
    fuzzer
        .test(batch, builds.apply(seed).stream().map(build -> Recipe.draw(build, dice)).toList())
        .ifPresent(
            finding -> {
              log.println("seed " + seed + ": " + finding.difference());
              found.compareAndSet(null, finding);
            });
    statements.add(batch.statements());
    reached.add(batch.reached());
    steps.add(batch.steps());
  }

  private void report() {
    log.printf(
        Locale.ROOT,
        "%,d programs in %d s: %,d statements, %d%% of them reached, %,d run%n",
        finished.get() * Fuzzer.PROGRAMS_PER_SEED,
        (System.nanoTime() - started) / 1_000_000_000,
        statements.sum(),
        100 * reached.sum() / statements.sum(),
        steps.sum());
  }
}
