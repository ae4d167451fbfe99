package codelang.codegen.infer;

import codelang.codegen.ir.Cases;
import codelang.codegen.ir.Check;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the tests passed on the way to a block say about registers, scoped by dominance. */
final class Facts {
  private record Undo(int id, @Nullable Type previous) {}

  private final @Nullable Type[] narrowed;
  private final List<Undo> undos = new ArrayList<>();
  private final Deque<Integer> scopes = new ArrayDeque<>();

  Facts(Function function) {
    narrowed = new Type[function.registerCount()];
  }

  Type typeOf(Value value) {
    Type type = value instanceof Register register ? narrowed[register.id()] : null;
    return type == null ? value.type() : type;
  }

  void open() {
    scopes.push(undos.size());
  }

  void close() {
    for (int start = scopes.pop(); undos.size() > start; ) {
      Undo undo = undos.remove(undos.size() - 1);
      narrowed[undo.id()] = undo.previous();
    }
  }

  private void narrow(Value value, Type type) {
    if (value instanceof Register register && type != typeOf(value)) {
      undos.add(new Undo(register.id(), narrowed[register.id()]));
      narrowed[register.id()] = type;
    }
  }

  private void keep(Value value, int kinds) {
    narrow(value, typeOf(value).only(kinds));
  }

  /** The values of a branch's or a dispatch's operand that take one of its edges. */
  static Type chosenBy(Instruction choice, int edge, Type operand) {
    if (choice.op() == Op.BRANCH) {
      return operand.only(edge == 0 ? Kinds.TRUE : Kinds.FALSE);
    }
    List<String> classes = choice.attribute(Cases.class).classes();
    if (edge == classes.size()) {
      return operand.withRecords(
          record ->
              record.shape().className() == null || !classes.contains(record.shape().className()));
    }
    return ofClass(operand, classes.get(edge), true);
  }

  /**
   * The values that are particles of a class, or that are not. An open record may have gained one.
   */
  private static Type ofClass(Type type, String className, boolean is) {
    return (is ? type.only(Kinds.OBJECT) : type)
        .withRecords(
            record -> {
              String known = record.shape().className();
              return (known == null && record.isOpen()) || className.equals(known) == is;
            });
  }

  /** The values of a type for which a test of their kind, class or shape gives this result. */
  static Type tested(Instruction test, Type type, boolean truth) {
    return switch (test.op()) {
      case IS_KIND ->
          type.only(truth ? test.attribute(Integer.class) : ~test.attribute(Integer.class));
      case IS_CLASS -> ofClass(type, test.attribute(String.class), truth);
      default -> {
        Shape shape = test.attribute(Shape.class);
        yield truth
            ? type.ofShape(shape)
            : type.withRecords(record -> record.isOpen() || !record.shape().equals(shape));
      }
    };
  }

  /** Learns what follows from an instruction's having taken an edge. */
  void learn(Instruction last, Edge edge) {
    if (last.op() == Op.BRANCH) {
      assume(last.operand(0), edge == last.edges().get(0));
    } else if (last.op() == Op.DISPATCH) {
      narrow(last.operand(0), chosenBy(last, last.edges().indexOf(edge), typeOf(last.operand(0))));
    } else if (last.hasExit() && edge == last.next()) {
      succeeded(last);
    }
  }

  /**
   * A read without an exit is known to succeed, though the test that showed it may since have been
   * merged with another.
   */
  void learnIfCertain(Instruction instruction) {
    if (!instruction.hasExit() && (instruction.op() == Op.LENGTH || instruction.op() == Op.FIELD)) {
      succeeded(instruction);
    }
  }

  private void succeeded(Instruction instruction) {
    switch (instruction.op()) {
      case SUBTRACT, MULTIPLY, DIVIDE, NEGATE, LESS, GREATER, AT_MOST, AT_LEAST, MATH ->
          instruction.operands().forEach(operand -> keep(operand, Kinds.NUMBER));
      case RANGE_SIZE ->
          instruction
              .operands()
              .forEach(bound -> narrow(bound, typeOf(bound).within(Numbers.ANY_INTEGER)));
      case FIELD -> keep(instruction.operand(0), Kinds.OBJECT);
      case INDEX, LENGTH -> keep(instruction.operand(0), Kinds.CONTAINER | Kinds.STRING);
      case SLICE -> keep(instruction.operand(0), Kinds.ARRAY | Kinds.STRING);
      case REACH, CHECK_SET -> keep(instruction.operand(0), Kinds.CONTAINER);
      case CHECK_ADD -> {
        if (typeOf(instruction.operand(1)).isOnly(Kinds.OBJECT)) {
          keep(instruction.operand(0), Kinds.CONTAINER);
        }
      }
      case EXPECT -> {
        Check check = instruction.attribute(Check.class);
        keep(instruction.operand(0), check.kinds());
        if (check.kinds() == Kinds.TRUE) {
          assume(instruction.operand(0), true);
        }
      }
      default -> {}
    }
  }

  private void assume(Value condition, boolean truth) {
    keep(condition, truth ? Kinds.TRUE : Kinds.FALSE);
    Instruction test = condition instanceof Register register ? register.definition() : null;
    if (test == null || test.operands().isEmpty()) {
      return;
    }
    Value first = test.operand(0);
    switch (test.op()) {
      case NOT -> assume(first, !truth);
      case IS_KIND, IS_CLASS, IS_SHAPE -> narrow(first, tested(test, typeOf(first), truth));
      case LESS -> ordered(first, test.operand(1), true, truth);
      case AT_MOST -> ordered(first, test.operand(1), false, truth);
      case GREATER -> ordered(test.operand(1), first, true, truth);
      case AT_LEAST -> ordered(test.operand(1), first, false, truth);
      case EQUAL -> {
        equal(first, typeOf(test.operand(1)), truth);
        equal(test.operand(1), typeOf(first), truth);
      }
      default -> {}
    }
  }

  /** When {@code a < b} is false, {@code a ≥ b} or one of them is a NaN. */
  private void ordered(Value a, Value b, boolean strictly, boolean truth) {
    Type left = typeOf(a).only(Kinds.NUMBER);
    Type right = typeOf(b).only(Kinds.NUMBER);
    if (truth) {
      narrow(a, left.withNumbers(left.numbers().below(right.numbers(), strictly, false)));
      narrow(b, right.withNumbers(right.numbers().above(left.numbers(), strictly, false)));
      return;
    }
    if (!right.numbers().nan()) {
      narrow(a, left.withNumbers(left.numbers().above(right.numbers(), !strictly, true)));
    }
    if (!left.numbers().nan()) {
      narrow(b, right.withNumbers(right.numbers().below(left.numbers(), !strictly, true)));
    }
  }

  private void equal(Value value, Type other, boolean truth) {
    Type type = typeOf(value);
    if (truth) {
      Type alike = type.only(Kinds.alike(other.kinds()));
      // Built text is not followed: as a key it would not give the shape that a literal does.
      narrow(
          value,
          type.mayBe(Kinds.TEXT) ? alike : alike.withTexts(type.texts().meet(other.texts())));
    } else if (other.isOnly(Kinds.STRING) && other.texts().only() != null) {
      narrow(value, type.withTexts(type.texts().without(other.texts().only())));
    } else if (other.kinds() == Kinds.NULL) {
      keep(value, ~Kinds.NULL);
    } else if (other.kinds() == Kinds.NUMBER
        && other.numbers().isConstant()
        && type.mayBe(Kinds.NUMBER)) {
      Numbers numbers = type.numbers();
      if (numbers.low() == other.numbers().low()) {
        narrow(value, type.withNumbers(numbers.above(other.numbers(), true, true)));
      } else if (numbers.high() == other.numbers().low()) {
        narrow(value, type.withNumbers(numbers.below(other.numbers(), true, true)));
      }
    }
  }
}
