package codelang.compiler.endtoend;

import codelang.harness.Destination;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The conformance cases on the platforms that are not this machine's: {@code make platforms}. */
@Tag("platforms")
final class OtherPlatformsTest {
  /** The manual's page on shipping lists these. */
  private static final List<String> NEED_SYSTEM_LIBRARIES = List.of("library/regex_functions.code");

  @TempDir Path directory;

  static Stream<String> cases() throws IOException {
    return ConformanceTest.cases().filter(name -> !NEED_SYSTEM_LIBRARIES.contains(name));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void musl(String name) throws IOException {
    check(Destination.MUSL, name);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void arm64(String name) throws IOException {
    check(Destination.ARM64, name);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void wasm(String name) throws IOException {
    check(Destination.WASM, name);
  }

  private void check(Destination destination, String name) throws IOException {
    ConformanceTest.check(
        destination.needs(new Workspace(directory)), destination, name, "--release");
  }
}
