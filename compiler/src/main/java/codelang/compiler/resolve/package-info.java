/** Syntax trees to one resolved program, which knows nothing of editions, files or scopes. */
@NullMarked
package codelang.compiler.resolve;

import org.jspecify.annotations.NullMarked;
