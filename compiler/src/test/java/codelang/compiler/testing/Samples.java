package codelang.compiler.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The Code source under {@code samples/}. */
public final class Samples {
  private static final Path ROOT = Checkout.ROOT.resolve("samples");
  private static final Path CONFORMANCE = ROOT.resolve("conformance");

  private Samples() {}

  /** The conformance cases, many of which are wrong or oddly laid out on purpose. */
  public static List<Path> conformance() throws IOException {
    return sourcesUnder(CONFORMANCE);
  }

  /** All the others, which are meant to be copied. */
  public static List<Path> exemplary() throws IOException {
    return sourcesUnder(ROOT).stream().filter(file -> !file.startsWith(CONFORMANCE)).toList();
  }

  private static List<Path> sourcesUnder(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      return files
          .filter(file -> file.toString().endsWith(".code") && Files.isRegularFile(file))
          .sorted()
          .toList();
    }
  }
}
