package codelang.fuzz;

/** A way in which one build, run with one case, departs from the interpreter. */
record Difference(Build build, int chosen, Symptom symptom, String detail) {
  enum Symptom {
    NOT_BUILT,
    WRONG_ENDING,
    WRONG_OUTPUT
  }

  @Override
  public String toString() {
    return symptom + " in the " + build + " build with CASE=" + chosen + "\n" + detail;
  }
}
