package codelang.compiler.cli;

import codelang.codegen.pass.Workers;
import codelang.compiler.cache.Cache;
import codelang.compiler.coverage.Coverage;
import codelang.compiler.driver.Failure;
import codelang.compiler.driver.Jobs;
import codelang.compiler.driver.Outputs;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Build and run each file of a test directory.",
    footer = "%nA file passes if it exits with 0; one named fail_* passes if it does not.")
final class TestCommand implements Callable<Integer> {
  private static final String DEFAULT_DIRECTORY = "tests";

  private final Session session;

  @Parameters(paramLabel = "<path>", description = "Files, or directories (default: tests).")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "<n>",
      description = "How many files to run at once (default: the cores).")
  private int jobs = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--timeout",
      paramLabel = "<seconds>",
      description = "Fail a file that runs for longer (default: 60).")
  private double timeout = 60;

  @Option(names = "--junit", paramLabel = "<file>", description = "Write the results as JUnit XML.")
  private @Nullable String junit;

  @Option(
      names = "--coverage",
      paramLabel = "<file>",
      description = "Write which lines ran as LCOV, and print a summary.")
  private @Nullable String lcov;

  /** Of {@code --release} and {@code --debug}, the later wins. */
  private boolean optimised;

  @Option(
      names = {"-r", "--release"},
      description = "Optimise.")
  void release(boolean given) {
    optimised |= given;
  }

  @Option(
      names = {"-g", "--debug"},
      description = "Build quickly, unoptimised. This is the default.")
  void debug(boolean given) {
    optimised &= !given;
  }

  @Mixin WatchOption watch = new WatchOption();

  TestCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException {
    if (jobs < 1 || !(timeout > 0)) {
      throw new Failure((jobs < 1 ? "-j" : "--timeout") + " must be more than 0");
    }
    Outputs.requireFileNames(junit, lcov);
    Path usual = session.environment().resolve(DEFAULT_DIRECTORY);
    if (paths.isEmpty() && !Files.isDirectory(usual)) {
      session.environment().watchlist().add(List.of(usual));
      throw new Failure("no tests/ directory here — make one, or name the files to run");
    }
    List<Path> files =
        SourceFiles.collect(
            session.environment(), paths.isEmpty() ? List.of(DEFAULT_DIRECTORY) : paths);
    long started = System.nanoTime();
    var coverage = new Coverage();
    List<Fixture.Result> results =
        runAll(files, new Fixture.Settings(timeout, optimised, lcov == null ? null : coverage));
    Duration elapsed = Duration.ofNanos(System.nanoTime() - started);
    long failed = results.stream().filter(result -> !result.passed()).count();
    PrintWriter out = session.out();
    if (files.isEmpty()) {
      out.println("no *.code fixtures found");
    } else {
      out.print(lcov == null ? "" : "\n" + coverage.summary());
      out.println("\n" + (files.size() - failed) + " passed, " + failed + " failed");
    }
    out.flush();

    var reports = new Outputs(session.environment());
    if (junit != null) {
      reports.add(session.environment().resolve(junit), JunitReport.render(results, elapsed));
    }
    if (lcov != null) {
      reports.add(session.environment().resolve(lcov), coverage.lcov());
    }
    reports.publish(files.stream().map(session.environment().directory()::resolve).toList());
    return failed == 0 ? 0 : 1;
  }

  /** Reports each file as soon as those before it are done. */
  private List<Fixture.Result> runAll(List<Path> files, Fixture.Settings settings)
      throws IOException {
    PrintWriter out = session.out();
    var results = new ArrayList<Fixture.Result>();
    try (Cache cache = session.openCache();
        var running = new Jobs<Fixture.Result>(jobs, Workers::deepThread)) {
      files.forEach(file -> running.add(() -> new Fixture(session, cache, file, settings).run()));
      for (int i = 0; i < files.size(); i++) {
        Fixture.Result result = running.get(i);
        results.add(result);
        out.println((result.passed() ? "ok    " : "FAIL  ") + result.file());
        result.detail().lines().forEach(line -> out.println("      " + line));
        out.flush();
      }
    }
    return results;
  }
}
