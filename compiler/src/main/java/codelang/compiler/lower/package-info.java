/** From the resolved program to the IR. */
@NullMarked
package codelang.compiler.lower;

import org.jspecify.annotations.NullMarked;
