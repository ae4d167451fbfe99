package codelang.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The Code source that the checkout holds. */
public final class Samples {
  private Samples() {}

  /** The conformance cases, many of which are wrong or oddly laid out on purpose. */
  public static List<Path> conformance() throws IOException {
    return sourcesUnder("conformance");
  }

  /** The samples and workloads, which are meant to be copied. */
  public static List<Path> exemplary() throws IOException {
    return Stream.concat(sourcesUnder("samples").stream(), sourcesUnder("bench/workloads").stream())
        .toList();
  }

  private static List<Path> sourcesUnder(String directory) throws IOException {
    try (Stream<Path> files = Files.walk(Checkout.ROOT.resolve(directory))) {
      return files
          .filter(file -> file.toString().endsWith(".code") && Files.isRegularFile(file))
          .sorted()
          .toList();
    }
  }
}
