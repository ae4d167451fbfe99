/** Facts about the IR. Nothing here changes what a program does. */
@NullMarked
package codelang.codegen.analysis;

import org.jspecify.annotations.NullMarked;
