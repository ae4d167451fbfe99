package codelang.codegen;

/**
 * One C file, to be compiled on its own.
 *
 * @param hot whether it has code that is worth the C compiler's full effort
 */
public record CUnit(String name, String text, boolean hot) {}
