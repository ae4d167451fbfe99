package codelang.fuzz;

import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.LongFunction;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The fuzzer's command line. Its status is 1 if it finds a difference. */
@Command(name = "fuzz", description = "Compares compiled programs with the reference interpreter.")
public final class Main implements Callable<Integer> {
  @Option(names = "--count", description = "How many programs to generate.")
  long count = 1000;

  @Option(names = "--seed", description = "The seed of the first fifty programs.")
  long seed = 1000;

  @Option(names = "--jobs", description = "How many seeds are tried at once.")
  int jobs = 1;

  @Option(names = "--builds", split = ",", description = "Any of ${COMPLETION-CANDIDATES}.")
  List<Build> builds = new ArrayList<>();

  @Option(names = "--deadline", description = "How many seconds the build of a batch may take.")
  long deadline = Deadline.USUAL.limit().toSeconds();

  @Option(names = "--directory", description = "Where the files of a difference are left.")
  Path directory = Path.of("build/fuzz");

  @Option(names = "--help", usageHelp = true, description = "Show this text.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    Path own = Files.createDirectories(directory.resolve("seed-" + seed)).toAbsolutePath();
    LongFunction<List<Build>> chosen = builds.isEmpty() ? Campaign::usualBuilds : any -> builds;
    Optional<Fuzzer.Finding> finding =
        new Campaign(seed, count, chosen, System.out)
            .run(new Workspace(own), jobs, new Deadline(Duration.ofSeconds(deadline)));
    finding.ifPresent(found -> System.out.println(found + "\nThese files are in " + own));
    return finding.isPresent() ? 1 : 0;
  }
}
