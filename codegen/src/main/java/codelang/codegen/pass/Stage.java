package codelang.codegen.pass;

/**
 * A form of the IR. A program goes through them in order, and the verifier knows each one's rules.
 */
public enum Stage {
  /** As lowering leaves it: a register may be assigned many times. */
  LOWERED,
  /** Each register has one definition, which dominates its uses. */
  SSA,
  /** Hot code has a fast copy, whose anchors lead to the generic one. */
  VERSIONED,
  /** The anchors are gone, so no guess can be added. */
  SETTLED,
  /** Retains and releases are instructions, so none may move or be repeated. */
  COUNTED
}
