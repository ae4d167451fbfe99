package codelang.fuzz;

/** A way in which one build, run with one case, departs from the interpreter. */
record Difference(Recipe recipe, int chosen, Symptom symptom, String detail) {
  enum Symptom {
    NOT_BUILT,
    BUILD_TOO_SLOW,
    WRONG_ENDING,
    WRONG_OUTPUT
  }

  @Override
  public String toString() {
    return symptom + " in " + recipe + " with CASE=" + chosen + "\n" + detail;
  }
}
