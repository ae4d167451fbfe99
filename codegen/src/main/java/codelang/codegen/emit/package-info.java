/** Prints the low IR as C. Nothing here decides anything. */
@NullMarked
package codelang.codegen.emit;

import org.jspecify.annotations.NullMarked;
