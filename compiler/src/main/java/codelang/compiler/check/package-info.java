/** Finds the mistakes that the language lets pass. Nothing here changes what a program does. */
@NullMarked
package codelang.compiler.check;

import org.jspecify.annotations.NullMarked;
