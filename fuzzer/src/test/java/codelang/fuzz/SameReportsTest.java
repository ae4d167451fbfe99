package codelang.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random programs write the same reports optimised and not. {@code -Dseeds=N} tries more. */
final class SameReportsTest {
  @Test
  void optimisingChangesNoReport(@TempDir Path directory) {
    var workspace = new Workspace(directory);
    int warnings = 0;
    for (int seed = 1; seed <= Integer.getInteger("seeds", 1); seed++) {
      for (Batch batch : new Fuzzer(workspace, Deadline.USUAL).generate(seed)) {
        String expected = reports(workspace, batch, Build.DEBUG);
        assertThat(reports(workspace, batch, Build.PASSES_ONLY))
            .as("seed %d", seed)
            .isEqualTo(expected);
        warnings += expected.split("warning: ", -1).length - 1;
      }
    }
    assertThat(warnings).isPositive();
  }

  private static String reports(Workspace workspace, Batch batch, Build build) {
    Bundle bundle = new Reference(workspace).load(batch.source()).bundle();
    new Recipe(build, List.of()).compile(bundle, workspace).succeeds();
    var reports = new StringBuilder();
    for (int chosen : batch.cases()) {
      reports.append(workspace.with("CASE", "" + chosen).exec("./program").err());
    }
    return reports.toString();
  }
}
