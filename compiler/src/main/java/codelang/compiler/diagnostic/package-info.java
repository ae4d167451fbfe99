/** Errors and warnings, and how they are shown. */
@NullMarked
package codelang.compiler.diagnostic;

import org.jspecify.annotations.NullMarked;
