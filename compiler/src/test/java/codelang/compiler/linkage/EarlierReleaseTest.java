package codelang.compiler.linkage;

import codelang.harness.Checkout;
import codelang.harness.Workspace;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What users stored or built with release 0.1 still works. The stored files are that release's own.
 * Its modules are played by C files that spell out its ABI and, if the property {@code
 * code.earlier} names its compiler, also by libraries which that builds.
 */
class EarlierReleaseTest {
  private static final String COMPILER = System.getProperty("code.earlier", "");

  /** Expects the module at {@code counter}. The long array is one that a library may be lent. */
  private static final String EXCHANGE =
      """
      emit Add { value = 2 } to counter get first
      emit Add { value = 0.5 } to counter get second
      assert first = Total { value = 2 } and second = Total { value = 2.5 }
      emit Range { end = 40 } to arrays get long
      sent = [-0, "é🐟", "", true, null, long.value, {}, Point { x = [[]], "a b" = 1 / 3 }]
      emit Echo { value = sent } to counter get back
      assert back ∈ Echoed and "$back.value" = "$sent"
      emit Unknown to counter get nothing
      assert nothing = null
      """;

  private static Workspace ws;

  @BeforeAll
  static void build(@TempDir Path directory) {
    ws = new Workspace(directory).copy("compiler/src/test/resources/release-0.1");
    ws.in("played")
        .copy("compiler/src/test/c/release-0.1")
        .shell(
            """
            cc -Wall -Wextra -Werror -shared -fPIC shared.c -o counter.so &&
            cc -Wall -Wextra -Werror -fPIC -c archive.c && ar rc counter.a archive.o
            """)
        .prints("");
    if (!COMPILER.isEmpty()) {
      String code = Checkout.ROOT.resolve(COMPILER).toString();
      Workspace real = ws.in("real").with("CODE_CACHE_DIR", ws.path("cache").toString());
      real.exec(code, "build", "../counter.code", "-t", "shared", "-o", "counter.so").succeeds();
      real.exec(code, "build", "../counter.code", "-t", "static", "-o", "counter.a").succeeds();
    }
  }

  static Stream<String> sharedModules() {
    return (COMPILER.isEmpty() ? Stream.of("played") : Stream.of("played", "real"))
        .map(directory -> directory + "/counter.so");
  }

  static Stream<String> modules() {
    return sharedModules().flatMap(shared -> Stream.of(shared, shared.replace(".so", ".a")));
  }

  private static void check(Path directory, String module, String program) {
    String source = "link \"arrays\" as arrays\n" + program.replace("MODULE", "" + ws.path(module));
    new Workspace(directory).sanitized().run(source).prints("");
  }

  @Test
  void storedValuesComeBackExactly() {
    ws.run(ws.read("stored.code"))
        .prints("null\nflags\nnumbers\nlong-integers\ntext\nempty\nplayer_1@host.v-2\nnested\n");
  }

  @ParameterizedTest
  @MethodSource("modules")
  void aModuleAnswersAndExports(String module, @TempDir Path directory) {
    check(
        directory,
        module,
        """
        link "MODULE" as counter
        assert counter = { name = "counter", limit = 7 }
        """
            + EXCHANGE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"played/counter.so", "played/counter.a"})
  void aModulePushesAndHearsTheReply(String module, @TempDir Path directory) {
    check(
        directory,
        module,
        """
        link "MODULE" as counter
        Rang { value } => return Heard { value = value + 1 }
        emit Ring { value = 4 } to counter
        emit Replied to counter get reply
        assert reply.value = 5
        """);
  }

  @ParameterizedTest
  @MethodSource("sharedModules")
  void aLibraryIsHostedAsAGuest(String module, @TempDir Path directory) {
    check(
        directory,
        module,
        """
        Offer => return Offered
        Module { name, particle } => return Served { name = name, value = particle.value }
        if true
            link "MODULE" as counter
        %s\
            emit Ask { value = [1] } to counter get served
            assert served = Served { name = "env", value = [1] }
            unlink counter
        """
            .formatted(EXCHANGE.indent(4)));
  }
}
