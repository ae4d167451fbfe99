/** The bundled modules' contracts in words, for {@code code doc} and the manual. */
@NullMarked
package codelang.compiler.doc;

import org.jspecify.annotations.NullMarked;
