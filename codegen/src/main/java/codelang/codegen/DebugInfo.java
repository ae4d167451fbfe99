package codelang.codegen;

/** How much of the source a debugger or a profiler can see in the C. */
public enum DebugInfo {
  NONE,
  /** The lines of Code, and handlers under their own names. */
  LINES,
  /** The variables too. Only code that is not optimised can show them. */
  VARIABLES
}
