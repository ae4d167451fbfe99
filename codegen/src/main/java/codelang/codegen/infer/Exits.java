package codelang.codegen.infer;

import codelang.codegen.ir.Check;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Guess;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.MathFunction;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.stream.IntStream;

/** Whether an instruction may take its exit, going by the types of its operands. */
public final class Exits {
  private static final Type CLASS_KEY = Constant.of(Shape.CLASS_KEY).type();

  private static final int MOST_SHORT_PARTS = 1000;

  private Exits() {}

  public static boolean mayExit(Instruction instruction) {
    Type first = instruction.operands().isEmpty() ? Type.NOTHING : instruction.type(0);
    return switch (instruction.op()) {
      case SUBTRACT, MULTIPLY, NEGATE, LESS, GREATER, AT_MOST, AT_LEAST -> !allNumbers(instruction);
      case DIVIDE -> !allNumbers(instruction) || instruction.type(1).numbers().hasZero();
      case ADD, CHECK_ADD ->
          !allNumbers(instruction)
              && !(first.isOnly(Kinds.OBJECT) && instruction.type(1).isOnly(Kinds.OBJECT));
      case MATH -> !allNumbers(instruction) || isOutsideDomain(instruction);
      case EXPECT -> !passes(first, instruction.attribute(Check.class));
      case GUARD -> !instruction.attribute(Guess.class).holdsFor(first);
      case INT_ADD, INT_SUBTRACT, INT_MULTIPLY, INT_DIVIDE, INT_FLOOR ->
          !NumberRules.unchecked(instruction).isInteger();
      case IN_BOUNDS ->
          first.numbers().low() < 0
              || first.numbers().high() >= instruction.type(1).numbers().low();
      case RANGE_SIZE ->
          !isWithin(first, Numbers.ANY_INTEGER)
              || !isWithin(instruction.type(1), Numbers.ANY_INTEGER)
              || instruction.type(1).numbers().high() - first.numbers().low()
                  > Numbers.LENGTH.high();
      case FILL -> !isWithin(instruction.type(1), Numbers.ANY_COUNT);
      case JOIN -> mayBeTooLong(instruction);
      case FIELD -> !first.isOnly(Kinds.OBJECT);
      case INDEX, LENGTH -> !first.isOnly(Kinds.CONTAINER | Kinds.STRING);
      case SLICE, CUT -> !first.isOnly(Kinds.ARRAY | Kinds.STRING);
      case SET, SET_FOUND, CHECK_SET ->
          !first.hasElementsAt(instruction.type(1))
              && !(first.isOnly(Kinds.OBJECT) && instruction.type(1).isOnly(Kinds.STRING));
      case REACH, REACH_FOUND ->
          !first.hasElementsAt(instruction.type(1)) && !first.hasFieldsAt(instruction.type(1));
      default -> true;
    };
  }

  /** One String is within the limit, and so are some scalars and short literals together. */
  private static boolean mayBeTooLong(Instruction join) {
    int count = join.operands().size();
    int unbounded = count == 1 ? Kinds.CONTAINER : Kinds.COUNTED;
    return count > MOST_SHORT_PARTS
        || IntStream.range(0, count).anyMatch(i -> join.type(i).mayBe(unbounded));
  }

  private static boolean allNumbers(Instruction instruction) {
    return instruction.type(0).isOnly(Kinds.NUMBER)
        && instruction.type(instruction.operands().size() - 1).isOnly(Kinds.NUMBER);
  }

  private static boolean isWithin(Type type, Numbers range) {
    return type.isOnly(Kinds.NUMBER) && type.numbers().isWithin(range);
  }

  private static boolean isOutsideDomain(Instruction math) {
    MathFunction function = math.attribute(MathFunction.class);
    for (int i = 0; i < math.operands().size(); i++) {
      if (!isWithin(math.type(i), function.domain(i))) {
        return true;
      }
    }
    // Only a divisor below 1 can make a quotient overflow.
    return function.divides()
        && (math.type(1).numbers().hasZero()
            || (function == MathFunction.DIV && !math.type(1).numbers().whole()));
  }

  private static boolean passes(Type type, Check check) {
    return check.needsParticle() ? type.hasFieldsAt(CLASS_KEY) : type.isOnly(check.kinds());
  }
}
