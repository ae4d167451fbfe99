/** What can be known about a value at compile time. */
@NullMarked
package codelang.codegen.type;

import org.jspecify.annotations.NullMarked;
