package codelang.compiler.endtoend;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import codelang.harness.Outcome;
import codelang.harness.Programs;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.Container.ExecResult;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.MountableFile;

/**
 * Shows in a clean container that what we write needs only a C tool chain, and what we build needs
 * nothing. The property {@code code.container.image} names another image than the official one.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.SAME_THREAD)
final class ContainerTest {
  private static final String IMAGE = System.getProperty("code.container.image", "gcc:14");

  /** Builds the C host of samples/embedding from the runtime's sources. */
  private static final String BUILD_SHOP =
      "cc shop.c -Ibuild -Iruntime runtime/runtime.c runtime/host/host.c -lm -ldl -pthread -o shop";

  private GenericContainer<?> container;
  private Workspace ws;
  private int copies;

  @BeforeEach
  void open(@TempDir Path directory) throws Exception {
    ws = new Workspace(directory);
    if (container == null) {
      assumeTrue(hasEngine(), "there is no container engine");
      container =
          new GenericContainer<>(DockerImageName.parse(IMAGE))
              .withNetworkMode("none")
              .withCommand("sleep", "1800");
      container.start();
      inContainer("! command -v java && ! command -v code").prints("");
    }
  }

  private static boolean hasEngine() {
    return (System.getenv("DOCKER_HOST") != null || Files.exists(Path.of("/var/run/docker.sock")))
        && DockerClientFactory.instance().isDockerAvailable();
  }

  @AfterAll
  void stop() {
    if (container != null) {
      container.stop();
    }
  }

  /** Copies the workspace in, and runs a script there. */
  private Outcome inContainer(String script) throws IOException, InterruptedException {
    String directory = "/test" + ++copies;
    container.copyFileToContainer(MountableFile.forHostPath(ws.path("")), directory);
    ExecResult result = container.execInContainer("sh", "-ec", "cd " + directory + "\n" + script);
    return new Outcome(result.getExitCode(), result.getStdout(), result.getStderr());
  }

  @Test
  void anExecutableFromCWithItsModules() throws Exception {
    ws.copy("samples/archive").exec("make", "build/libgeo.a", "build/libunits.a").succeeds();
    ws.code("build", "main.code", "-t", "c", "-o", "out").prints("");
    String script =
        """
        cc -O2 -fPIC -Iout/src/runtime -c geo.c
        rm -r build out/src/archives/0.a
        ar rcs out/src/archives/0.a geo.o
        make -s -j2 -C out
        CODE_CHECK_LEAKS=1 out/main
        """;
    inContainer(script).prints(ws.read("expected.txt"));
  }

  @Test
  void aSharedLibraryFromCUnderAHostInC() throws Exception {
    ws.copy("samples/embedding").in("runtime").copy("runtime-c/src/main/c");
    String[] typed = {"--header", "build/pricing.h", "--prefix", "pricing"};
    build("pricing.code", "c", typed);
    build("pricing_next.code", "shared", typed);
    String script =
        "make -s -j2 -C build/pricing-c shared\nmv build/pricing-c/libpricing.so build\n";
    inContainer(script + BUILD_SHOP + "\n./shop").prints(ws.read("expected.txt"));
  }

  @Test
  void anExecutableAndASharedLibraryBuiltOutside() throws Exception {
    ws.copy("samples/make-project");
    build("prices.code", "shared");
    String host = "link \"build/libprices.so\" as lib\nemit Gross { net = 4 } to lib get r\n";
    ws.build(Programs.CONSOLE + host + Programs.print("r.value"));
    inContainer("rm *.code && CODE_CHECK_LEAKS=1 ./program").prints("5\n");
  }

  private void build(String source, String target, String... options) {
    var words = new ArrayList<>(List.of("build", source, "-t", target));
    Collections.addAll(words, options);
    ws.code(words.toArray(String[]::new)).prints("");
  }
}
