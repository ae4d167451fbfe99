package codelang.compiler.linkage;

import codelang.compiler.testing.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples of modules and embedding, built and run by their own Makefiles. */
class ModuleSamplesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"reloading-host", "embedding", "archive", "zlib"})
  void printsWhatItSaysItWill(String sample) {
    Workspace ws = new Workspace(directory).needs("make", "pkg-config").copy("samples/" + sample);
    ws.exec("make", "-s", "run").prints(ws.read("expected.txt"));
  }
}
