/** The contracts of the modules that come with the compiler, read from the runtime's resources. */
@NullMarked
package codelang.loader.bundled;

import org.jspecify.annotations.NullMarked;
