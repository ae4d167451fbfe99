package codelang.codegen.ir;

/** What an operation does besides giving its results, and what its exit means. */
enum Effect {
  /** Nothing, and it has no exit. */
  PURE,
  /** Nothing. Its exit is one of the language's failures. */
  FAILS,
  /** Nothing. It exits for operands outside its domain, and leaves no failure pending. */
  REFUSES,
  /** Nothing. Its exit leads to code that does the same thing more slowly. */
  GUESSES,
  /** Nothing, but its result depends on more than its operands. */
  READS,
  /** Something that must happen exactly once, and in order. */
  ACTS,
  ACTS_OR_EXITS,
  ACTS_OR_FAILS,
  /** It only passes control on, and ends its block. */
  CONTROLS
}
