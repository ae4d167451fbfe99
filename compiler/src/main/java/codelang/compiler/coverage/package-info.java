/** Which statements the tests ran: the counts that programs write, and the reports made of them. */
@NullMarked
package codelang.compiler.coverage;

import org.jspecify.annotations.NullMarked;
