/**
 * Instruction selection: from the typed IR to the low IR. Start at {@link
 * codelang.codegen.select.Partition}.
 */
@NullMarked
package codelang.codegen.select;

import org.jspecify.annotations.NullMarked;
