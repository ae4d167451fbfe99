/** Lays source out in the one standard way. */
@NullMarked
package codelang.compiler.format;

import org.jspecify.annotations.NullMarked;
