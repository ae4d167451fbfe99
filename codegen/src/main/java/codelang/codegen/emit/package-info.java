/** Picks the C for each instruction by its types, and prints it through templates. */
@NullMarked
package codelang.codegen.emit;

import org.jspecify.annotations.NullMarked;
