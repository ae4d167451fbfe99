package codelang.compiler.resolve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.check.Analysis;
import codelang.compiler.check.FindingsJson;
import codelang.compiler.check.HandlersJson;
import codelang.compiler.diagnostic.DiagnosticRenderer;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.format.FormatterTest;
import codelang.compiler.syntax.SourceReader;
import codelang.harness.Mutator;
import codelang.harness.Samples;
import codelang.harness.Workspace;
import codelang.loader.LinkMode;
import codelang.loader.SearchSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Damaged programs get an answer or a located refusal, never an exception or a hang. */
class MutationTest {
  private final Mutator mutator =
      new Mutator(
          "\n", "\n    ", "\t", "\r", "\"", "\\", "$", "|", "(", ")", "[", "]", "{", "}", ",", ".",
          "-", "--", "=", "=>", "+=", "<=", "∈", "∪", "…", "...", "\0", "😀", "\uFEFF", "let ",
          "export ", "if ", "loop ", "link ", " get ", " as ", " of ", "type ", "length", "null");

  @Test
  @Timeout(value = 3600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void neverThrows(@TempDir Path directory) throws IOException {
    Workspace workspace = new Workspace(directory).copy("conformance/language");
    workspace.copy("conformance/edition-1");
    var originals = new ArrayList<String>();
    for (Path file : Samples.conformance()) {
      originals.add(new String(Files.readAllBytes(file), UTF_8));
    }
    double loaded =
        mutator.check(
            4_000, originals, mutant -> exercise(workspace.write("mutant.code", mutant).path("")));
    assertThat(loaded).isBetween(0.1, 0.9);
  }

  /** Runs all that reads source, and returns whether the program loads. */
  private static boolean exercise(Path directory) {
    Path file = Path.of("mutant.code");
    try {
      FormatterTest.formatFaithfully(SourceReader.read(file, directory));
    } catch (RefusedException e) {
      assertThat(e.diagnostics()).isNotEmpty();
    }
    try {
      var settings = new SearchSettings(Map.of(), LinkMode.STATIC, directory);
      Resolution resolution = Frontend.resolve(file, new SavedSources(settings));
      assertThat(HandlersJson.render(resolution, Map.of())).endsWith("}\n");
      Program program = Frontend.load(file, settings);
      assertThat(FindingsJson.render(new Analysis(program).findings())).endsWith("}\n");
      return true;
    } catch (RefusedException e) {
      assertThat(e.diagnostics()).allMatch(error -> error.span() != null);
      assertThat(new DiagnosticRenderer(false).render(e.diagnostics())).startsWith("error: ");
      return false;
    }
  }
}
