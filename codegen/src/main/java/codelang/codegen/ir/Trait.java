package codelang.codegen.ir;

/**
 * A property of an operation that a pass asks about. To leave one out is always safe, unless it
 * says not.
 */
public enum Trait {
  /** Its result is borrowed from its first operand, and lives only as long. It must be stated. */
  PROJECTS,
  /** It changes its first operand in place when nothing else holds that. */
  UPDATES,
  /**
   * Nothing else holds its first result, unless the runtime gives an updated container a shadow.
   */
  UNSHARED,
  /** It takes no reference to any operand. */
  INSPECTS,
  /** If its first operand is an Array, its first result is one of the same length. */
  KEEPS_LENGTH,
  /** It may run before a loop whose body would not have run it. */
  MOVABLE,
  /** It makes a container, which each rare use may as well make for itself. */
  SINKS
}
