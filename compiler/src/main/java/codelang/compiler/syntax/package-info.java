/** Text to syntax tree: the lexer, both editions' parsers and the choice between them. */
@NullMarked
package codelang.compiler.syntax;

import org.jspecify.annotations.NullMarked;
