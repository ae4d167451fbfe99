package codelang.bench;

import java.io.IOException;

/** One part of {@code make bench}. Its class is named in the make variable BENCH_SUITES. */
public interface Suite {
  /** Measures, and prints ratios with the worst first. A wrong result is an exception. */
  void run(Bench bench) throws IOException, InterruptedException;
}
