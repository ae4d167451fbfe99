package codelang.compiler.lsp;

import java.util.Map;

/**
 * What a handler, a bundled module or {@code core} makes of one class.
 *
 * @param signature the class with its fields, and then the answer, as they are shown
 * @param fields the type of each field that it reads
 * @param answer likewise for the fields of the answer
 */
record Contract(
    String className,
    String signature,
    String doc,
    Map<String, String> fields,
    Map<String, String> answer) {}
