package codelang.compiler.check;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Checkout;
import codelang.harness.Outcome;
import codelang.harness.Samples;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every sample and workload is in the standard layout and draws no finding, not even a warning. */
class SamplesAreCleanTest {
  /** An interpreter and a validator, whose data has values of several kinds in one place. */
  private static final List<String> MIX_KINDS = List.of("lisp", "json_schema");

  static List<Path> files() throws IOException {
    return Samples.exemplary();
  }

  @ParameterizedTest
  @MethodSource("files")
  void isFormatted(Path file) {
    new Workspace(Checkout.ROOT).code("format", "--check", file.toString()).prints("");
  }

  @ParameterizedTest
  @MethodSource("files")
  void drawsNoFinding(Path file, @TempDir Path directory) throws IOException {
    // A module that the sample's Makefile builds is not there yet. A check opens no library, so an
    // empty file can stand in for it.
    String source =
        Files.readString(entryOf(file))
            .replaceAll("(?m)^link \"build/[^\"]+\"", "link \"built.so\"");
    Outcome outcome =
        new Workspace(directory)
            .with("CODE_MODULE_PATH", file.getParent().toString())
            .write("built.so", "")
            .write("checked.code", source)
            .code("check", "checked.code");
    if (MIX_KINDS.contains(file.getParent().getFileName().toString())) {
      assertThat(outcome.out().lines().map(String::strip).filter(it -> it.startsWith("\"code\"")))
          .containsOnly("\"code\": \"type-change\",");
    } else {
      assertThat(outcome.out()).as("%s", file).contains("\"diagnostics\": []");
    }
  }

  /** A file that its program links may need the other files' handlers, and is checked with them. */
  private static Path entryOf(Path file) throws IOException {
    Path main = file.resolveSibling("main.code");
    String link = "link \"" + file.getFileName().toString().replace(".code", "") + "\"";
    return Files.exists(main) && Files.readAllLines(main).contains(link) ? main : file;
  }
}
