/** Source files, and positions in them. */
@NullMarked
package codelang.compiler.source;

import org.jspecify.annotations.NullMarked;
