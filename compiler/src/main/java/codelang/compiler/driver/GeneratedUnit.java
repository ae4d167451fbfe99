package codelang.compiler.driver;

/** A generated C file; the name has no extension. */
record GeneratedUnit(String name, String text, boolean hot) {}
