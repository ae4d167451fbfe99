package codelang.fuzz;

/**
 * How far programs go in choosing a handler at run time. A whole batch shares one level: an emit
 * whose class is unknown may reach any handler, and so blunts the analysis of its neighbours.
 */
enum Dispatch {
  /** Every emit names its class. */
  LITERAL,
  /** A class may be one of several that are written in the program. */
  AMONG_LITERALS,
  /** A class may be computed text. */
  COMPUTED
}
