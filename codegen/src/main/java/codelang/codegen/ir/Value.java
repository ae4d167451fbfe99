package codelang.codegen.ir;

import codelang.codegen.type.Type;

/** An operand. */
public sealed interface Value permits Register, Constant {
  Type type();
}
