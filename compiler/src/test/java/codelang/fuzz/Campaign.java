package codelang.fuzz;

import codelang.compiler.testing.Workspace;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Tests the batches of consecutive seeds on several threads, up to the first difference. */
final class Campaign {
  private static final int REPORT_EVERY = 20;

  private final long firstSeed;
  private final long batches;
  private final LongFunction<List<Build>> builds;
  private final PrintStream log;
  private final long started = System.nanoTime();
  private final AtomicLong taken = new AtomicLong();
  private final AtomicLong finished = new AtomicLong();
  private final LongAdder statements = new LongAdder();
  private final LongAdder reached = new LongAdder();
  private final LongAdder steps = new LongAdder();
  private final AtomicReference<Fuzzer.Finding> found = new AtomicReference<>();

  /** {@code builds} gives, for a batch's seed, the ways to compile it. */
  Campaign(long firstSeed, long programs, LongFunction<List<Build>> builds, PrintStream log) {
    this.firstSeed = firstSeed;
    this.batches = (programs + Fuzzer.BATCH_SIZE - 1) / Fuzzer.BATCH_SIZE;
    this.builds = builds;
    this.log = log;
  }

  /** Every batch meets our optimiser; the costlier builds take a share. */
  static List<Build> usualBuilds(long seed) {
    Build optimised =
        seed % 10 == 1 ? Build.DEFAULT : seed % 50 == 25 ? Build.SANITIZED : Build.PASSES_ONLY;
    return List.of(Build.DEBUG, optimised);
  }

  /** The first difference, shrunk, if there is one. */
  Optional<Fuzzer.Finding> run(Workspace workspace, int threads) {
    IntStream.range(0, threads)
        .parallel()
        .forEach(i -> work(new Fuzzer(workspace.in("thread" + i))));
    report();
    return Optional.ofNullable(found.get()).map(new Fuzzer(workspace)::shrink);
  }

  private void work(Fuzzer fuzzer) {
    for (long next; found.get() == null && (next = taken.getAndIncrement()) < batches; ) {
      Batch batch = fuzzer.generate(firstSeed + next);
      fuzzer
          .test(batch, builds.apply(batch.seed()))
          .ifPresent(
              finding -> {
                log.println("seed " + batch.seed() + ": " + finding.difference());
                found.compareAndSet(null, finding);
              });
      statements.add(batch.statements());
      reached.add(batch.reached());
      steps.add(batch.steps());
      long done = finished.incrementAndGet();
      if (done % REPORT_EVERY == 0 && done < batches) {
        report();
      }
    }
  }

  private void report() {
    log.printf(
        Locale.ROOT,
        "%,d programs in %d s: %,d statements, %d%% of them reached, %,d run%n",
        finished.get() * Fuzzer.BATCH_SIZE,
        (System.nanoTime() - started) / 1_000_000_000,
        statements.sum(),
        100 * reached.sum() / statements.sum(),
        steps.sum());
  }
}
