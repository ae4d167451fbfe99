package codelang.compiler.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Mutator;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's reader of {@link Facts}, under the sanitizers and against a plain model. */
class DamagedFactsTest {
  private Workspace ws;

  @Test
  void damagedFactsHoldOnlyIfTheyAreStillTrue(@TempDir Path directory) throws IOException {
    ws = new Workspace(directory).write("src/main.code", "").write("src/lib/notes", "");
    ws.write("output", "built").write("copy", "built");
    ws.in("launcher")
        .copy("compiler/src/main/c")
        .copy("compiler/src/test/c/launcher")
        .shell(
            "cc -fsanitize=address,undefined -fno-sanitize-recover=all -DBUILD_VARIABLES="
                + " check_facts.c manifest.c system.c text.c -o check")
        .prints("");
    var facts = new Facts();
    facts.file(Path.of("src/main.code"), Stamp.of(ws.path("src/main.code")));
    facts.file(Path.of("absent"), Stamp.of(ws.path("absent")));
    facts.directory(Path.of("src"), 2);
    facts.directory(Path.of("src/lib"), 0);
    facts.output(Path.of("output"), Path.of("copy"));

    Process launcher = ws.start("launcher/check");
    try (var questions = launcher.outputWriter(UTF_8);
        var answers = launcher.inputReader(UTF_8)) {
      Mutator.Check agrees =
          mutant -> {
            ws.write("facts", mutant);
            questions.append('\n').flush();
            boolean expected = hold(mutant);
            assertThat(answers.readLine()).isEqualTo("" + expected);
            return expected;
          };
      var mutator = new Mutator("\0", ".", "F", "D", "O", "?", "0", "-", " ", "x".repeat(5000));
      assertThat(mutator.check(2_000, List.of(facts.text()), agrees)).isBetween(0.01, 0.9);
    } finally {
      launcher.destroy();
    }
  }

  private boolean hold(String facts) throws IOException {
    String[] fields = facts.split("\0", -1);
    boolean holds = fields.length % 2 == 1 && fields[fields.length - 1].equals(".");
    for (int i = 0; holds && i + 1 < fields.length; i += 2) {
      holds =
          !fields[i].isEmpty() && holds(fields[i].charAt(0), fields[i].substring(1), fields[i + 1]);
    }
    return holds;
  }

  private boolean holds(char kind, String value, String name) throws IOException {
    Path path = find(name);
    return switch (kind) {
      case 'F' -> value.equals(Stamp.of(path).map(Stamp::text).orElse(""));
      case 'D' -> value.equals(Long.toString(sourcesIn(path)));
      case 'O' ->
          Files.isRegularFile(path)
              && Files.isRegularFile(find(value))
              && Files.mismatch(find(value), path) < 0;
      default -> false;
    };
  }

  /** Java would take an empty name for the directory, and drop a slash after a file's. */
  private Path find(String name) {
    return ws.path(name.isEmpty() ? "absent" : name.endsWith("/") ? name + "." : name);
  }

  private static long sourcesIn(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      return -1;
    }
    try (var entries = Files.list(directory)) {
      return entries.filter(e -> e.toString().endsWith(".code") || Files.isDirectory(e)).count();
    }
  }
}
