/** The back end: from the IR to C. {@link codelang.codegen.Pipeline} lists its passes. */
@NullMarked
package codelang.codegen;

import org.jspecify.annotations.NullMarked;
