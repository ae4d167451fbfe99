package codelang.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The entry point of {@code make bench}: runs the suites whose classes its arguments name. */
public final class Main {
  private Main() {}

  public static void main(String[] suites)
      throws IOException, InterruptedException, ReflectiveOperationException {
    Path scratch = Files.createTempDirectory("code-bench");
    boolean failed = false;
    try {
      Options.requireAmong(
          "SUITES", List.of(suites), List.of(Options.property("suites").split(" +", -1)));
      var bench = new Bench(Options.fromSystemProperties(), scratch, System.out);
      for (String name : suites) {
        bench.out().println("## " + name + "\n");
        try {
          suite(name).run(bench);
        } catch (IOException failure) {
          bench.out().println("FAILED: " + failure.getMessage() + "\n");
          failed = true;
        }
      }
      bench.checkSelection();
    } catch (IllegalArgumentException badOption) {
      System.err.println("error: " + badOption.getMessage());
      failed = true;
    } finally {
      deleteTree(scratch);
    }
    System.exit(failed ? 1 : 0);
  }

  private static Suite suite(String name) throws ReflectiveOperationException {
    return Class.forName(Main.class.getPackageName() + "." + name)
        .asSubclass(Suite.class)
        .getDeclaredConstructor()
        .newInstance();
  }

  private static void deleteTree(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
