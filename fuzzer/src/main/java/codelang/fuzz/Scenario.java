package codelang.fuzz;

/**
 * A program with a plot. It reaches what takes many steps that fit together, which statements that
 * are drawn one by one hardly ever do.
 */
interface Scenario {
  static Scenario draw(Draft draft) {
    return draft
        .dice
        .<Scenario>choice()
        .or(3, () -> new NestedLoops(draft))
        .or(4, () -> new Snapshots(draft))
        .or(2, () -> new IndexedLists(draft))
        .or(2, () -> new GuardedReads(draft))
        .get();
  }

  /** Writes its handlers, and the variables that they share. */
  void definitions(Scope file);

  /** Writes the part that runs, in the same file. */
  void main(Scope scope);
}
