package codelang.codegen.ir;

import java.util.function.Supplier;

/**
 * A place in the source, for the report of a failure. Code refers to it by its owner and number
 * alone, so that moving a line changes no code.
 *
 * @param owner the name of the function that it was written in
 * @param number its place among that function's sites
 * @param text the whole line
 */
public record Site(
    String owner,
    int number,
    boolean inHandler,
    String file,
    int line,
    int column,
    Supplier<String> text) {}
