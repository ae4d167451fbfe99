/**
 * Speculation. Hot code is copied; the fast copy guesses what cannot be proved, tests each guess,
 * and leaves for the generic copy when one is wrong.
 */
@NullMarked
package codelang.codegen.speculate;

import org.jspecify.annotations.NullMarked;
