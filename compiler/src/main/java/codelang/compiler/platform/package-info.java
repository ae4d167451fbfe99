/** Where an artifact will run, and all that follows from that for a build. */
@NullMarked
package codelang.compiler.platform;

import org.jspecify.annotations.NullMarked;
