package codelang.compiler.cli;

import codelang.compiler.cache.Cache;
import codelang.compiler.driver.Failure;
import codelang.compiler.driver.Jobs;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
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

  @Mixin WatchOption watch = new WatchOption();

  TestCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException {
    if (jobs < 1 || !(timeout > 0)) {
      throw new Failure((jobs < 1 ? "-j" : "--timeout") + " must be more than 0");
    }
    if (paths.isEmpty() && !Files.isDirectory(session.environment().resolve(DEFAULT_DIRECTORY))) {
      throw new Failure("no tests/ directory here — make one, or name the files to run");
    }
    List<Path> files =
        SourceFiles.collect(
            session.environment(), paths.isEmpty() ? List.of(DEFAULT_DIRECTORY) : paths);
    if (files.isEmpty()) {
      session.out().println("no *.code fixtures found");
      return 0;
    }
    int failed = runAll(files);
    session.out().println("\n" + (files.size() - failed) + " passed, " + failed + " failed");
    return failed == 0 ? 0 : 1;
  }

  /** Reports each file as soon as those before it are done. Returns how many failed. */
  private int runAll(List<Path> files) throws IOException {
    PrintWriter out = session.out();
    int failed = 0;
    try (Cache cache = session.openCache();
        var running = new Jobs<Fixture.Verdict>(jobs, Jobs::deepThread)) {
      files.forEach(file -> running.add(() -> new Fixture(session, cache, file).run(timeout)));
      for (int i = 0; i < files.size(); i++) {
        Fixture.Verdict verdict = running.get(i);
        failed += verdict.passed() ? 0 : 1;
        out.println((verdict.passed() ? "ok    " : "FAIL  ") + files.get(i));
        verdict.detail().stripTrailing().lines().forEach(line -> out.println("      " + line));
        out.flush();
      }
    }
    return failed;
  }
}
