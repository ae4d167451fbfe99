package codelang.fuzz;

import codelang.codegen.Pipeline;
import codelang.codegen.pass.Pass;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.util.ArrayList;
import java.util.List;

/**
 * How one batch is compiled.
 *
 * @param skipped the optional passes that are left out, since no other may rely on them
 */
record Recipe(Build build, List<String> skipped) {
  private static final List<String> OPTIONAL =
      Pipeline.byName().values().stream()
          .filter(pass -> !pass.isRequired())
          .map(Pass::name)
          .toList();

  /** One optimised build in three skips passes: mostly a few, and sometimes half of them. */
  static Recipe draw(Build build, Dice dice) {
    int chance = build == Build.DEBUG ? 0 : dice.pick(List.of(0, 0, 0, 0, 0, 0, 10, 10, 50));
    return new Recipe(build, OPTIONAL.stream().filter(pass -> dice.percent(chance)).toList());
  }

  Recipe running(String pass) {
    return new Recipe(build, skipped.stream().filter(other -> !other.equals(pass)).toList());
  }

  /** Builds a bundle's files into {@code program}, after its library if it has one. */
  Outcome compile(Bundle bundle, Workspace workspace) {
    Workspace files = build.withFlags(bundle.writeTo(workspace));
    if (bundle.library().isEmpty()) {
      return code(files, "-o", "program");
    }
    Library library = bundle.library().get();
    Outcome first = code(files, library.source(), "-t", library.target, "-o", library.artifact());
    return first.status() != 0 ? first : code(files, "--link", library.linkMode, "-o", "program");
  }

  private Outcome code(Workspace files, String... arguments) {
    var words = new ArrayList<>(List.of("build", build.mode()));
    words.addAll(skipOptions());
    words.addAll(List.of(arguments));
    return files.code(words.toArray(String[]::new));
  }

  private List<String> skipOptions() {
    return skipped.stream().map(pass -> "--skip-pass=" + pass).toList();
  }

  @Override
  public String toString() {
    return String.join(" ", "the " + build + " build", String.join(" ", skipOptions())).strip();
  }
}
