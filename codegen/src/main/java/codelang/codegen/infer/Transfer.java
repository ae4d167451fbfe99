package codelang.codegen.infer;

import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Guess;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Native;
import codelang.codegen.ir.Op;
import codelang.codegen.type.ArrayType;
import codelang.codegen.type.Cell;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;

/** Gives an instruction's results their types from its operands', and says whether it may exit. */
final class Transfer {
  private final Inference program;
  private final Cell.Reader reader;
  private final Containers containers;

  Transfer(Inference program, Cell.Reader reader) {
    this.program = program;
    this.reader = reader;
    containers = new Containers(program, reader);
  }

  boolean apply(Instruction instruction) {
    switch (instruction.op()) {
      case CALL -> {
        return call(instruction);
      }
      case NATIVE -> {
        List<Native.Promise> answer = instruction.attribute(Native.class).answer();
        for (int i = 0; i < answer.size(); i++) {
          instruction.results().get(i).setType(promised(answer.get(i), instruction));
        }
      }
      case STORE, PUT -> program.of(instruction.attribute(Global.class)).add(instruction.type(0));
      default -> {
        if (instruction.op() == Op.OPEN || instruction.op() == Op.OPEN_FOUND) {
          instruction.results().get(1).setType(containers.part(instruction));
        }
        if (!instruction.results().isEmpty()) {
          instruction.result().setType(result(instruction));
        }
      }
    }
    return Exits.mayExit(instruction);
  }

  private boolean call(Instruction call) {
    FunctionInference callee = program.of(call.attribute(Function.class));
    var arguments = new ArrayList<Type>();
    for (int i = 0; i < call.operands().size(); i++) {
      arguments.add(call.type(i));
    }
    callee.admit(arguments);
    program.settle(callee);
    for (int i = 0; i < call.results().size(); i++) {
      call.results().get(i).setType(callee.results().get(i).read(reader));
    }
    return !callee.escapes().read(reader).isNothing();
  }

  private Type result(Instruction instruction) {
    Type first = instruction.operands().isEmpty() ? Type.NOTHING : instruction.type(0);
    return switch (instruction.op()) {
      case COPY -> first;
      case ADD -> add(instruction);
      case SUBTRACT,
          MULTIPLY,
          DIVIDE,
          NEGATE,
          MATH,
          IN_BOUNDS,
          INT_ADD,
          INT_SUBTRACT,
          INT_MULTIPLY,
          INT_DIVIDE,
          INT_FLOOR ->
          NumberRules.result(instruction);
      case LESS, GREATER, AT_MOST, AT_LEAST -> NumberRules.ordering(instruction);
      case EQUAL -> equal(first, instruction.type(1));
      case NOT -> truth(first.only(Kinds.FALSE), first.only(Kinds.TRUE));
      case IS_KIND -> {
        int kinds = instruction.attribute(Integer.class);
        yield truth(first.only(kinds), first.without(kinds));
      }
      case IS_CLASS -> {
        String name = instruction.attribute(String.class);
        yield truth(Facts.ofClass(first, name, true), Facts.ofClass(first, name, false));
      }
      case IS_SHAPE -> {
        Shape shape = instruction.attribute(Shape.class);
        yield truth(Facts.ofShape(first, shape, true), Facts.ofShape(first, shape, false));
      }
      case IS_IN, EQUALS_SLICE, HAS_STACK -> Type.BOOLEAN;
      case ADDRESS, DIRECT_ADDRESS -> Type.of(Numbers.SAFE);
      case DIRECT_LENGTH -> Type.of(Numbers.INT32);
      case CLAMP -> Type.of(Numbers.LENGTH);
      case OFFSET, FIND -> Type.of(Numbers.integers(-1, Numbers.LENGTH.high()));
      case UNSHARE -> first;
      case SELECT -> instruction.type(1).join(instruction.type(2));
      case GUARD -> instruction.attribute(Guess.class).narrow(first);
      case JOIN -> Type.STRING;
      case LOAD, TAKE -> program.of(instruction.attribute(Global.class)).read(reader);
      case CAUGHT ->
          instruction.attribute() instanceof Function callee
              ? program.of(callee).escapes().read(reader)
              : program.exception();
      case SERVICE -> Type.ANY;
      default -> containers.result(instruction);
    };
  }

  private static Type truth(Type passing, Type failing) {
    return Type.of(
        (passing.isNothing() ? 0 : Kinds.TRUE) | (failing.isNothing() ? 0 : Kinds.FALSE));
  }

  private static Type equal(Type a, Type b) {
    int common = Kinds.alike(a.kinds()) & b.kinds();
    if (common == Kinds.NUMBER && a.numbers().meet(b.numbers()) == null) {
      return Type.of(false);
    }
    boolean single =
        a.kinds() == b.kinds()
            && (common == Kinds.NULL
                || common == Kinds.TRUE
                || common == Kinds.FALSE
                || (common == Kinds.NUMBER
                    && a.numbers().isConstant()
                    && b.numbers().isConstant()));
    return common == 0 ? Type.of(false) : single ? Type.of(true) : Type.BOOLEAN;
  }

  private Type add(Instruction instruction) {
    Type a = instruction.type(0);
    Type b = instruction.type(1);
    Type sum = NumberRules.result(instruction).join(containers.add(instruction));
    if ((a.mayBe(Kinds.STRING) && b.mayBe(Kinds.SCALAR))
        || (b.mayBe(Kinds.STRING) && a.mayBe(Kinds.SCALAR))) {
      sum = sum.join(Type.STRING);
    }
    return sum.withLikely(likelySum(a.likely(), b.likely()));
  }

  /** An operand that nothing is known of is taken to be like the other. */
  private static int likelySum(int left, int right) {
    int a = left == 0 ? right & (Kinds.NUMBER | Kinds.CONTAINER) : left;
    int b = right == 0 ? left : right;
    int likely = (a & b & (Kinds.NUMBER | Kinds.OBJECT)) | ((a | b) & Kinds.ARRAY);
    boolean joins =
        ((a | b) & Kinds.STRING) != 0 && (a & Kinds.SCALAR) != 0 && (b & Kinds.SCALAR) != 0;
    return likely | (joins ? Kinds.STRING : 0);
  }

  private Type promised(Native.Promise promise, Instruction call) {
    if (promise instanceof Native.Plain plain) {
      return plain.type();
    } else if (promise instanceof Native.ArrayOf array) {
      return containers.arrayOf(call, promise, promised(array.element(), call));
    } else if (promise instanceof Native.Either either) {
      return promised(either.first(), call).join(promised(either.second(), call));
    } else if (promise instanceof Native.Like like) {
      return sent(call, like.operand());
    } else if (promise instanceof Native.ValueOf part) {
      return containers.anyValue(call.type(part.operand()));
    }
    Type fallback = sent(call, ((Native.Setting) promise).operand());
    Type read = fallback.mayBe(~(Kinds.NUMBER | Kinds.BOOLEAN)) ? Type.STRING : Type.NOTHING;
    if (fallback.mayBe(Kinds.NUMBER)) {
      read = read.join(Type.of(Numbers.ANY.hinted(fallback.numbers().hint())));
    }
    return fallback.join(read).join(fallback.mayBe(Kinds.BOOLEAN) ? Type.BOOLEAN : Type.NOTHING);
  }

  /** A field's type, an Array's elements possibly in another order. */
  private static Type sent(Instruction call, int operand) {
    Type type = call.type(operand);
    Type present = type.without(Kinds.ABSENT).withArrays(ArrayType.of(type.arrays().elements()));
    return type.mayBe(Kinds.ABSENT) ? present.join(Type.NULL) : present;
  }
}
