/** The pass framework: stages, cached analyses, the manager and the verifier. */
@NullMarked
package codelang.codegen.pass;

import org.jspecify.annotations.NullMarked;
