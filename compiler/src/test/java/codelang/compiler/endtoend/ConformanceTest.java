package codelang.compiler.endtoend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.library.Libraries;
import codelang.harness.Checkout;
import codelang.harness.Destination;
import codelang.harness.Outcome;
import codelang.harness.Samples;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Builds and runs every case of conformance, whose README gives the format. */
final class ConformanceTest {
  private static final Path CASES = Checkout.ROOT.resolve("conformance");
  private static final Pattern REFUSAL = Pattern.compile("R\\d+(?: line (\\d+))?");
  private static final Pattern WARNING = Pattern.compile("(?ms)^warning:.*?(?=^error|\\z)");
  private static final Pattern CRASH =
      Pattern.compile("internal error|Sanitizer|runtime error:|leaked|\\.[ch]:\\d+.*error");

  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory);
  }

  static Stream<String> cases() throws IOException {
    return Samples.conformance().stream()
        .map(file -> CASES.relativize(file).toString())
        .filter(name -> !name.contains("/parts/"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void optimised(String name) throws IOException {
    check(ws, name, "--release");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void debug(String name) throws IOException {
    check(ws, name, "--debug");
  }

  /** The cases that reach the optimiser's own operations, which must hold for any types. */
  static Stream<String> optimiserCases() throws IOException {
    return cases().filter(name -> name.startsWith("optimiser/") || name.startsWith("regressions/"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("optimiserCases")
  void withoutTypes(String name) throws IOException {
    check(ws.with("CODE_VERIFY", "untyped"), name, "--release");
  }

  @Tag("sanitizers")
  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void sanitizedByGcc(String name) throws IOException {
    check(ws.compiler("gcc").sanitized(), name, "--release");
  }

  @Tag("sanitizers")
  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void sanitizedByClang(String name) throws IOException {
    check(ws.compiler("clang").sanitized(), name, "--release");
  }

  private static void check(Workspace ws, String name, String mode) throws IOException {
    check(ws, Destination.HOST, name, mode);
  }

  static void check(Workspace ws, Destination destination, String name, String mode)
      throws IOException {
    Path file = CASES.resolve(name);
    String text = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
    Outcome build = Libraries.linkedBy(ws, text).code(destination.build(file.toString(), mode));
    assertThat(build.err()).doesNotContainPattern(CRASH);
    List<String> refusal = directives(text, "refused");
    if (!refusal.isEmpty()) {
      Matcher place = REFUSAL.matcher(refusal.get(0).strip());
      assertThat(place.matches()).as("the form of the refused: line").isTrue();
      String err = withoutWarnings(build).failsWith("error: ").err();
      if (place.group(1) != null) {
        assertThat(err.lines().filter(line -> line.matches(" +--> .*")))
            .anyMatch(line -> line.contains(file.getFileName() + ":" + place.group(1) + ":"));
      }
      return;
    }
    build.succeeds();

    Outcome run = withoutWarnings(destination.run(ws));
    assertThat(run.err()).doesNotContainPattern(CRASH);
    List<String> failure = directives(text, "fails");
    if (failure.isEmpty()) {
      run.succeeds();
    } else {
      assertThat(run.failsWith("error: ").err().lines()).contains("error: " + failure.get(0));
    }
    List<String> output = directives(text, "out");
    if (!output.isEmpty()) {
      assertThat(run.out()).isEqualTo(String.join("\n", output) + "\n");
    }
  }

  /** A warning may name the same place or message as the error that is expected. */
  private static Outcome withoutWarnings(Outcome outcome) {
    return new Outcome(
        outcome.status(), outcome.out(), WARNING.matcher(outcome.err()).replaceAll(""));
  }

  private static List<String> directives(String text, String word) {
    Pattern directive = Pattern.compile("(?s)\\| ?" + word + ":(?: (.*))?");
    return Arrays.stream(text.split("\r?\n", -1))
        .takeWhile(line -> line.startsWith("|"))
        .map(directive::matcher)
        .filter(Matcher::matches)
        .map(found -> found.group(1) == null ? "" : found.group(1))
        .toList();
  }
}
