/** The low IR: C as a tree. Every decision has been made by the time that it exists. */
@NullMarked
package codelang.codegen.low;

import org.jspecify.annotations.NullMarked;
