/** The back end: from the IR to C. {@link codelang.codegen.Backend} lists its passes. */
@NullMarked
package codelang.codegen;

import org.jspecify.annotations.NullMarked;
