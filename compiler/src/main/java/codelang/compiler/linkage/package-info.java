/**
 * Says how a program is joined to the world: the table of its links, the C files and archives that
 * come with it, the symbols that it exports, and its typed entry points. It runs no tool; the
 * driver carries out the {@link codelang.compiler.linkage.LinkPlan}.
 */
@NullMarked
package codelang.compiler.linkage;

import org.jspecify.annotations.NullMarked;
