/** Decides who owns each reference, and makes retains and releases explicit. */
@NullMarked
package codelang.codegen.own;

import org.jspecify.annotations.NullMarked;
