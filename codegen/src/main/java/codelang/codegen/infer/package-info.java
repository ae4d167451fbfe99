/** Whole-program type inference. Start at {@link codelang.codegen.infer.Inference}. */
@NullMarked
package codelang.codegen.infer;

import org.jspecify.annotations.NullMarked;
