/** The intermediate representation: functions of basic blocks with parameters. */
@NullMarked
package codelang.codegen.ir;

import org.jspecify.annotations.NullMarked;
