package codelang.fuzz;

/**
 * The character of one program. Each oddity is absent from most programs, because an optimiser
 * gives up on one that has them all, and then nothing is tested.
 *
 * @param rowSize the length of every {@link Type.Row}
 * @param oddNumbers the percentage of number literals that are edge values
 * @param oddKinds the percentage of expressions that ignore the type asked for
 * @param oddIndices the percentage of indices that may be out of range
 * @param oddShapes the percentage of records with fields moved, missing, added or repeated
 */
record Style(
    Theme theme,
    int rowSize,
    int oddNumbers,
    int oddKinds,
    int oddIndices,
    int oddShapes,
    boolean wideText,
    boolean recursive,
    boolean loops) {

  /** What a program is mostly about. */
  enum Theme {
    /** Numbers, rows and small records. */
    COMPUTING,
    /** State in nested records with mixed fields, as an application keeps it. */
    STATE,
    /** Lists, texts and tables that grow and shrink. */
    COLLECTIONS
  }

  static Style draw(Dice dice, boolean loops) {
    Theme theme =
        dice.percent(50) ? Theme.COMPUTING : dice.percent(55) ? Theme.STATE : Theme.COLLECTIONS;
    return new Style(
        theme,
        theme == Theme.STATE
            ? dice.between(2, 3)
            : dice.percent(80) ? dice.between(2, 5) : dice.between(6, 11),
        dice.percent(45) ? dice.between(5, 35) : 0,
        dice.percent(25) ? dice.between(1, 5) : 0,
        dice.percent(35) ? dice.between(5, 20) : 0,
        dice.percent(30) ? dice.between(10, 40) : 0,
        dice.percent(40),
        loops && dice.percent(25),
        loops);
  }
}
