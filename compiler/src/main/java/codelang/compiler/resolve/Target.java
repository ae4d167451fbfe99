package codelang.compiler.resolve;

/** Where an emit sends its particle. */
public sealed interface Target {
  /** The program's handler of the particle's class. */
  record This() implements Target {}

  /** The same, but only if {@link Handler#level} is {@code level}. */
  record Base(int level) implements Target {}

  /** The handlers built into the language. */
  record Core() implements Target {}

  /** A module linked at top level. Only inside a handler can its link be still to run. */
  record Native(NativeLink link) implements Target {}

  /** The module whose address the variable holds. */
  record Address(Variable variable) implements Target {}
}
