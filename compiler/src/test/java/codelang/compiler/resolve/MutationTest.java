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
import codelang.harness.Samples;
import codelang.harness.Workspace;
import codelang.loader.LinkMode;
import codelang.loader.SearchSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Damaged programs get an answer or a located refusal, never an exception or a hang. The properties
 * {@code mutants} and {@code seed} make the run longer or different.
 */
class MutationTest {
  private static final int MUTANTS = Integer.getInteger("mutants", 4_000);
  private static final Pattern PIECE = Pattern.compile("\\w+| +|.", Pattern.DOTALL);
  private static final List<String> DEBRIS =
      List.of(
          "\n", "\n    ", "\t", "\r", "\"", "\\", "$", "|", "(", ")", "[", "]", "{", "}", ",", ".",
          "-", "--", "=", "=>", "+=", "<=", "∈", "∪", "…", "...", "\0", "😀", "\uFEFF", "let ",
          "export ", "if ", "loop ", "link ", " get ", " as ", " of ", "type ", "length", "null");

  private final Random random = new Random(Long.getLong("seed", 1));

  @Test
  @Timeout(value = 3600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void neverThrows(@TempDir Path directory) throws IOException {
    Workspace workspace = new Workspace(directory).copy("conformance/language");
    workspace.copy("conformance/edition-1");
    var originals = new ArrayList<List<String>>();
    for (Path file : Samples.conformance()) {
      String text = new String(Files.readAllBytes(file), UTF_8);
      originals.add(PIECE.matcher(text).results().map(MatchResult::group).toList());
    }

    int accepted = 0;
    for (int i = 0; i < MUTANTS; i++) {
      String mutant = mutate(pick(originals));
      try {
        accepted += exercise(workspace.write("mutant.code", mutant).path("")) ? 1 : 0;
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("mutant " + i + ":\n" + mutant, e);
      }
    }
    assertThat(accepted).as("mutants that load").isBetween(MUTANTS / 10, MUTANTS * 9 / 10);
  }

  private String mutate(List<String> original) {
    var pieces = new ArrayList<>(original);
    for (int edits = 1 + random.nextInt(3); edits > 0 && !pieces.isEmpty(); edits--) {
      int at = random.nextInt(pieces.size());
      List<String> run = pieces.subList(at, Math.min(pieces.size(), at + 1 + random.nextInt(12)));
      switch (random.nextInt(8)) {
        case 0 -> pieces.remove(at);
        case 1 -> run.clear();
        case 2 -> pieces.addAll(random.nextInt(pieces.size()), List.copyOf(run));
        case 3 -> pieces.subList(at, pieces.size()).clear();
        case 4, 5 -> pieces.set(at, pick(original));
        default -> pieces.add(at, pick(DEBRIS));
      }
    }
    return String.join("", pieces);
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

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
