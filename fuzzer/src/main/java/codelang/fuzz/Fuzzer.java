package codelang.fuzz;

import codelang.harness.Workspace;
import java.util.List;
import java.util.Optional;

/** Tries one batch after another in a workspace of its own. */
record Fuzzer(Workspace workspace, Deadline deadline) {
  /**
   * A small source is one C unit, is inferred afresh, and never exhausts the optimiser's budget.
   */
  private static final List<Integer> BATCH_SIZES = List.of(30, 13, 4, 2, 1);

  static final int PROGRAMS_PER_SEED = BATCH_SIZES.stream().mapToInt(size -> size).sum();

  /** A difference, and a source that shows it. */
  record Finding(Difference difference, String source) {
    /** A program that says in its opening comment what is wrong with it. */
    @Override
    public String toString() {
      return difference.toString().strip().replaceAll("(?m)^", "| ") + "\n" + source;
    }
  }

  List<Batch> generate(long seed) {
    var dice = new Dice(seed);
    return BATCH_SIZES.stream()
        .map(size -> Batch.generate(dice, Setting.draw(dice), size, new Reference(workspace)))
        .toList();
  }

  Optional<Finding> test(Batch batch, List<Recipe> recipes) {
    return recipes.stream()
        .flatMap(
            recipe ->
                new Trial(workspace, deadline)
                    .compare(batch.source(), recipe, batch.cases()).stream())
        .findFirst()
        .map(difference -> new Finding(difference, batch.source()));
  }

  /**
   * The smallest source found that has the same symptom, with the fewest passes skipped. Its files
   * are left in the workspace.
   */
  Finding shrink(Finding finding) {
    Difference first = finding.difference();
    if (first.symptom() == Difference.Symptom.BUILD_TOO_SLOW) {
      // Each step would wait out the deadline, and leave another compiler spinning.
      new Bundle(finding.source()).writeTo(workspace);
      return finding;
    }
    String small =
        Shrinker.shrink(
            finding.source(),
            new Reference(workspace),
            source -> recurs(first, source, first.recipe()).isPresent());
    Recipe recipe = first.recipe();
    for (String pass : first.recipe().skipped()) {
      if (recurs(first, small, recipe.running(pass)).isPresent()) {
        recipe = recipe.running(pass);
      }
    }
    return new Finding(recurs(first, small, recipe).orElse(first), small);
  }

  private Optional<Difference> recurs(Difference first, String source, Recipe recipe) {
    return new Trial(workspace, deadline)
        .compare(source, recipe, List.of(first.chosen()))
        .filter(difference -> difference.symptom() == first.symptom());
  }
}
