/** Installing modules into a project: their releases, the download, the files and the lock. */
@NullMarked
package codelang.compiler.install;

import org.jspecify.annotations.NullMarked;
