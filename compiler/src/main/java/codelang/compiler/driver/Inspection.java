package codelang.compiler.driver;

/** The tool that is to look inside a program, and so what the build must leave there for it. */
public enum Inspection {
  NONE,
  DEBUGGER,
  PROFILER
}
