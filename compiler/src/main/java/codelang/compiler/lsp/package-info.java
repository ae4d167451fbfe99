/**
 * The language server. {@link codelang.compiler.lsp.Server} speaks the protocol, {@code Workspace}
 * keeps the programs that the open files belong to, and each feature is a class that reads a {@code
 * View} of one file. All of it runs on one thread.
 */
@NullMarked
package codelang.compiler.lsp;

import org.jspecify.annotations.NullMarked;
