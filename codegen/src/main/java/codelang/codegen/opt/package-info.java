/** The passes that rewrite the IR, one to a file. */
@NullMarked
package codelang.codegen.opt;

import org.jspecify.annotations.NullMarked;
