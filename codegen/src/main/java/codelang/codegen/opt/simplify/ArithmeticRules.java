package codelang.codegen.opt.simplify;

import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.MathFunction;
import codelang.codegen.ir.Op;
import codelang.codegen.type.Kinds;

/** Rewrite rules for Numbers. */
final class ArithmeticRules {
  private ArithmeticRules() {}

  /** {@code a + -b} is {@code a - b}. */
  static boolean addNegation(Instruction add) {
    Instruction negation = Instruction.behind(add.operand(1), Op.NEGATE);
    return negation != null
        && add.type(0).isOnly(Kinds.NUMBER)
        && !add.hasExit()
        && Cursor.replace(add, Op.SUBTRACT, null, add.operand(0), negation.operand(0));
  }

  /** An integer rounds to itself. */
  static boolean roundInteger(Instruction math) {
    return !math.hasExit()
        && math.attribute(MathFunction.class).isRounding()
        && math.type(0).isInteger()
        && Cursor.replace(math, math.operand(0));
  }

  /** The floor of a quotient is {@code Div}, which can stay in integers. */
  static boolean floorQuotient(Instruction math) {
    Instruction divide = Instruction.behind(math.operand(0), Op.DIVIDE);
    return math.attribute() == MathFunction.FLOOR
        && divide != null
        && divide.type(1).isInteger()
        && Cursor.replace(math, Op.MATH, MathFunction.DIV, divide.operand(0), divide.operand(1));
  }
}
