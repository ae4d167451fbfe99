/** The {@link codelang.codegen.opt.simplify.Simplify} pass and its rewrite rules. */
@NullMarked
package codelang.codegen.opt.simplify;

import org.jspecify.annotations.NullMarked;
