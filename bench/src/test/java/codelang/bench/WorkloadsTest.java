package codelang.bench;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Checkout;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The workloads as tests: at the small size, each must print the checksum of its twins. */
final class WorkloadsTest {
  private static final Path WORKLOADS = Checkout.ROOT.resolve("bench/workloads");

  static List<Named<Workload>> workloads() throws IOException {
    var all = new ArrayList<Named<Workload>>();
    for (String set : List.of(".", "extra", "applications", "placement")) {
      for (Workload workload : Workload.read(WORKLOADS.resolve(set), Options.Size.SMALL)) {
        all.add(Named.of(workload.name(), workload));
      }
    }
    return all;
  }

  @ParameterizedTest
  @MethodSource("workloads")
  void buildsWithoutWarningsAndPrintsItsChecksum(Workload workload, @TempDir Path directory) {
    var workspace = new Workspace(directory);
    workspace.code("build", workload.source("code").toString(), "-o", "program").prints("");
    workspace.with("N", workload.size()).exec("./program").prints(workload.checksum() + "\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "extra", "applications", "placement"})
  void everyWorkloadHasALargeSize(String set) throws IOException {
    assertThat(names(set, Options.Size.LARGE)).isEqualTo(names(set, Options.Size.FULL));
  }

  private static List<String> names(String set, Options.Size size) throws IOException {
    return Workload.read(WORKLOADS.resolve(set), size).stream().map(Workload::name).toList();
  }
}
