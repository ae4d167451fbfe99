package codelang.fuzz;

import codelang.fuzz.Difference.Symptom;
import codelang.harness.Workspace;
import codelang.oracle.Outcome;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Builds a source, runs it with the leak check on, and compares it with the interpreter. */
record Trial(Workspace workspace, Deadline deadline) {
  /** A miscompiled loop may never end, so its processor time and output are capped. */
  private static final String RUN =
      "ulimit -t 3; ulimit -f 20000; ./program >output; status=$?; cat output; exit $status";

  private static final int MAX_DETAIL = 1500;

  /** The first difference among the cases, if there is one. */
  Optional<Difference> compare(String source, Recipe recipe, List<Integer> cases) {
    Reference.Loaded loaded = new Reference(workspace).load(source);
    List<Outcome> expected = cases.stream().map(loaded::run).toList();
    try {
      var built = deadline.meet(workspace, own -> recipe.compile(loaded.bundle(), own));
      if (built.status() != 0) {
        String errors = built.err().substring(Math.max(0, built.err().indexOf("error")));
        return Optional.of(new Difference(recipe, cases.get(0), Symptom.NOT_BUILT, cut(errors)));
      }
    } catch (Deadline.Missed late) {
      return Optional.of(new Difference(recipe, cases.get(0), Symptom.BUILD_TOO_SLOW, late.report));
    }
    for (int i = 0; i < cases.size(); i++) {
      Optional<Difference> difference = run(recipe, cases.get(i), expected.get(i));
      if (difference.isPresent()) {
        return difference;
      }
    }
    return Optional.empty();
  }

  private Optional<Difference> run(Recipe recipe, int chosen, Outcome expected) {
    var actual = workspace.with("CASE", "" + chosen).shell(RUN);
    boolean endsAlike =
        expected
            .failure()
            .map(
                message ->
                    actual.status() == 1 && actual.err().contains("error: " + message + "\n"))
            .orElse(actual.status() == 0);
    if (!endsAlike) {
      String errors =
          actual.err().replaceAll("(?m)^warning: .*\n(^([ \\d]|note: |help: ).*\n)*", "");
      String detail =
          "expected: "
              + expected.failure().orElse("success")
              + "\nstatus "
              + actual.status()
              + ": "
              + cut(errors);
      return Optional.of(new Difference(recipe, chosen, Symptom.WRONG_ENDING, detail));
    }
    if (!actual.out().equals(expected.output())) {
      return Optional.of(
          new Difference(
              recipe,
              chosen,
              Symptom.WRONG_OUTPUT,
              firstMismatch(expected.output(), actual.out())));
    }
    return Optional.empty();
  }

  private static String firstMismatch(String expected, String actual) {
    String[] wanted = (expected + "(the end)").split("\n", -1);
    String[] got = (actual + "(the end)").split("\n", -1);
    int line = Arrays.mismatch(wanted, got);
    return "line "
        + (line + 1)
        + "\nexpected: "
        + cut(wanted[line])
        + "\nactual:   "
        + cut(got[line]);
  }

  private static String cut(String text) {
    return text.substring(0, Math.min(text.length(), MAX_DETAIL));
  }
}
