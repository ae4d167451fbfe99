package codelang.codegen.low;

/**
 * A variable, a parameter or a member of C.
 *
 * @param type with any qualifiers
 * @param declarator its name, with any brackets after it
 */
public record Variable(String type, String declarator) {}
