package codelang.codegen.infer;

import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Guess;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Loan;
import codelang.codegen.ir.Native;
import codelang.codegen.type.ArrayType;
import codelang.codegen.type.Cell;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The inference rule of each operation: its results' types from its operands'. {@link Exits} has
 * the other half.
 */
final class Transfer {
  private static final Type POSITION = Type.of(Numbers.integers(-1, Numbers.LENGTH.high()));

  private final Inference program;
  private final Cell.Reader reader;
  private final ArrayTypes arrays;
  private final ObjectTypes objects;

  Transfer(Inference program, Cell.Reader reader) {
    this.program = program;
    this.reader = reader;
    var allocations = new Allocations();
    arrays = new ArrayTypes(allocations, reader);
    objects = new ObjectTypes(program, allocations, reader);
  }

  /** Gives an instruction's results their types, and says whether it may exit. */
  boolean apply(Instruction instruction) {
    switch (instruction.op()) {
      case CALL -> {
        return call(instruction);
      }
      case NATIVE -> {
        Native particle = instruction.attribute(Native.class);
        if (particle.pushed() >= 0) {
          program.expectPush(instruction.type(particle.pushed()).only(Kinds.OBJECT));
        }
        List<Native.Promise> answer = particle.answer();
        for (int i = 0; i < answer.size(); i++) {
          instruction.results().get(i).setType(promised(answer.get(i), instruction));
        }
      }
      case STORE, PUT -> program.of(instruction.attribute(Global.class)).add(instruction.type(0));
      case OPEN, OPEN_FOUND -> {
        instruction.result().setType(instruction.type(0).only(Kinds.CONTAINER));
        instruction.results().get(1).setType(part(instruction, Type.MISSING));
      }
      default -> {
        if (!instruction.results().isEmpty()) {
          instruction.result().setType(result(instruction));
        }
      }
    }
    return instruction.hasExit() && Exits.mayExit(instruction);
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

  private Type result(Instruction it) {
    Type first = it.operands().isEmpty() ? Type.NOTHING : it.type(0);
    return switch (it.op()) {
      case COPY, UNSHARE, FORGET, SET_REPEATS -> first;
      case GUARD -> it.attribute(Guess.class).narrow(first);

      case ADD -> sum(it, first, it.type(1), NumberRules.result(it));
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
          NumberRules.result(it);
      case LESS, GREATER, AT_MOST, AT_LEAST -> NumberRules.ordering(it);
      case SELECT -> it.type(1).join(it.type(2));
      case ADDRESS, DIRECT_ADDRESS -> Type.of(Numbers.SAFE);
      case DIRECT_LENGTH -> Type.of(Numbers.INT32);
      case RANGE_SIZE ->
          Type.of(ArrayTypes.lengths(it.type(1).numbers().add(first.numbers().negate())));
      case COMPARE -> Type.of(Numbers.integers(-1, 1));
      case CODE_POINT -> ArrayTypes.CODE_POINT;
      case CLAMP -> Type.of(Numbers.LENGTH);
      case OFFSET, POSITION_OF -> POSITION;
      case FIND -> first.hasFieldsAt(it.type(1)) ? Type.of(Numbers.LENGTH) : POSITION;

      case EQUAL -> equal(first, it.type(1));
      case NOT -> truth(first.only(Kinds.FALSE), first.only(Kinds.TRUE));
      case IS_KIND, IS_CLASS, IS_SHAPE ->
          truth(Facts.tested(it, first, true), Facts.tested(it, first, false));

      case MAKE_ARRAY -> arrays.literal(it);
      case FILL -> arrays.fill(it);
      case COUNT -> arrays.count(it);
      case CODE_POINTS -> arrays.codePoints(it);
      case KEYS -> arrays.keys(it);
      case WIDEN ->
          first
              .only(Kinds.ARRAY)
              .withLayout(it.attribute() == Layout.BOXED ? Layout.BOXED : Layout.NONE);
      case MAKE_RECORD -> objects.record(it, it.attribute(Shape.class), 0);
      case MAKE_OBJECT -> objects.table(it);

      case FIELD -> field(it);
      case INDEX, INDEX_FOUND -> index(it);
      case REACH, REACH_FOUND -> part(it, Type.NOTHING);
      case VALUE_AT, VALUE_VIA ->
          arrays.element(first).join(objects.anyValue(first)).join(character(first));
      case CHARACTER_VIA ->
          it.attribute(Boolean.class) ? Type.CHARACTER : Type.CHARACTER.join(Type.MISSING);
      case KEY_AT -> keyAt(it);
      case LENGTH -> Type.of(first.isOnly(Kinds.ARRAY) ? first.arrays().lengths() : Numbers.LENGTH);
      case FIELD_AT, FIELD_VIA -> inlineField(first, it.attribute(Packing.Field.class));

      case JOIN -> Type.STRING;
      case SLICE, CUT -> slice(it);
      case SPLICE -> splice(it);
      case SPLICE_ELEMENT -> arrays.resized(it, first, it.type(3));
      case PUSH -> arrays.resized(it, first, it.type(1));
      case SET, SET_FOUND -> set(it);
      case DELETE -> objects.without(it, first);
      case SET_FIELDS ->
          arrays.stored(it, first, inlineRecord(it)).withLayout(it.attribute(Packing.class));
      case PUSH_FIELDS ->
          arrays.resized(it, first, inlineRecord(it)).withLayout(it.attribute(Packing.class));

      case LOAD, TAKE -> program.of(it.attribute(Global.class)).read(reader);
      case CAUGHT ->
          it.attribute() instanceof Function callee
              ? program.of(callee).escapes().read(reader)
              : program.exception();
      default -> it.op().form().evidentType();
    };
  }

  private static Type truth(Type passing, Type failing) {
    return Type.of(
        (passing.isNothing() ? 0 : Kinds.TRUE) | (failing.isNothing() ? 0 : Kinds.FALSE));
  }

  private static Type equal(Type a, Type b) {
    int common = Kinds.alike(a.kinds()) & b.kinds();
    if ((common & Kinds.NUMBER) != 0 && a.numbers().meet(b.numbers()) == null) {
      common &= ~Kinds.NUMBER;
    }
    if ((common & Kinds.STRING) != 0 && a.texts().meet(b.texts()).isEmpty()) {
      common &= ~Kinds.STRING;
    }
    return common == 0 ? Type.of(false) : isSingle(a) && isSingle(b) ? Type.of(true) : Type.BOOLEAN;
  }

  private static boolean isSingle(Type type) {
    return switch (type.kinds()) {
      case Kinds.NULL, Kinds.TRUE, Kinds.FALSE -> true;
      case Kinds.NUMBER -> type.numbers().isConstant();
      default -> type.isOnly(Kinds.STRING) && type.texts().only() != null;
    };
  }

  private Type sum(Instruction add, Type a, Type b, Type numbers) {
    Type sum = numbers;
    if (a.mayBe(Kinds.CONTAINER) || b.mayBe(Kinds.CONTAINER)) {
      sum = sum.join(arrays.concatenated(add, a, b)).join(objects.merge(add, a, b));
    }
    if ((a.mayBe(Kinds.STRING) && b.mayBe(Kinds.SCALAR))
        || (b.mayBe(Kinds.STRING) && a.mayBe(Kinds.SCALAR))) {
      sum = sum.join(Type.STRING);
    }
    return sum.withLikely(likelySum(a.likely(), b.likely()));
  }

  /** An operand that nothing is known of is taken to be like the other, and none to be null. */
  private static int likelySum(int left, int right) {
    int a = left == 0 ? right & (Kinds.NUMBER | Kinds.CONTAINER) : left;
    int b = right == 0 ? left : right;
    a = Kinds.preferablyNotNull(a);
    b = Kinds.preferablyNotNull(b);
    int likely = (a & b & (Kinds.NUMBER | Kinds.OBJECT)) | ((a | b) & Kinds.ARRAY);
    boolean joins =
        ((a | b) & Kinds.STRING) != 0 && (a & Kinds.SCALAR) != 0 && (b & Kinds.SCALAR) != 0;
    return likely | (joins ? Kinds.STRING : 0);
  }

  private Type field(Instruction read) {
    Type field =
        objects.field(read.type(0), List.of(Objects.requireNonNull(read.text(1))), Type.MISSING);
    return read.attribute() instanceof Loan ? field.withArrays(field.arrays().orLent()) : field;
  }

  private Type index(Instruction read) {
    Type container = read.type(0);
    Type key = read.type(1);
    boolean isThere = container.hasElementsAt(key) || container.hasFieldsAt(key);
    return part(read, Type.NOTHING)
        .join(key.mayBe(Kinds.NUMBER) ? character(container) : Type.NOTHING)
        .join(isThere ? Type.NOTHING : Type.MISSING);
  }

  /** The element or the field of the first operand that the second names. */
  private Type part(Instruction access, Type ifMissing) {
    Type container = access.type(0);
    Type key = access.type(1);
    Type part = key.mayBe(Kinds.NUMBER) ? arrays.element(container) : Type.NOTHING;
    return key.mayBe(Kinds.STRING)
        ? part.join(objects.field(container, keys(access), ifMissing))
        : part;
  }

  /** The Strings that the second operand may be, or null for any. */
  private static @Nullable List<String> keys(Instruction access) {
    String constant = access.text(1);
    return constant != null ? List.of(constant) : access.type(1).texts().known();
  }

  private static Type character(Type string) {
    return string.mayBe(Kinds.STRING) ? Type.CHARACTER.withLikely(string.likely()) : Type.NOTHING;
  }

  private static Type keyAt(Instruction read) {
    Type container = read.type(0);
    Type position = container.mayBe(Kinds.ARRAY) ? read.type(1) : Type.NOTHING;
    Type key = position.join(container.mayBe(Kinds.OBJECT) ? Type.STRING : Type.NOTHING);
    int likely = container.likely();
    return key.withLikely(
        ((likely & Kinds.ARRAY) != 0 ? Kinds.NUMBER : 0)
            | ((likely & Kinds.OBJECT) != 0 ? Kinds.STRING : 0));
  }

  private Type inlineField(Type array, Packing.Field field) {
    Type record = field.packing().narrow(arrays.element(array));
    return field
        .layout()
        .narrow(objects.field(record, List.of(field.key()), Type.MISSING))
        .without(Kinds.COUNTED);
  }

  private Type inlineRecord(Instruction store) {
    Shape shape = store.attribute(Packing.class).shape();
    return objects.record(store, shape, shape.firstField());
  }

  private Type slice(Instruction slice) {
    Type whole = slice.type(0);
    return arrays
        .resized(slice, whole, Type.NOTHING)
        .join(whole.mayBe(Kinds.STRING) ? Type.STRING : Type.NOTHING)
        .withLikely(whole.likely());
  }

  private Type splice(Instruction splice) {
    Type end = slice(splice);
    return sum(splice, sum(splice, end, splice.type(3), Type.NOTHING), end, Type.NOTHING);
  }

  private Type set(Instruction set) {
    Type container = set.type(0);
    Type key = set.type(1);
    Type result =
        key.mayBe(Kinds.NUMBER) ? arrays.stored(set, container, set.type(2)) : Type.NOTHING;
    if (key.mayBe(Kinds.STRING)) {
      result = result.join(objects.set(set, container, keys(set), set.type(2)));
    }
    return result.withLikely(container.likely());
  }

  private Type promised(Native.Promise promise, Instruction call) {
    if (promise instanceof Native.Plain plain) {
      return plain.type();
    } else if (promise instanceof Native.ArrayOf array) {
      return arrays.answered(call, array, promised(array.element(), call));
    } else if (promise instanceof Native.Either either) {
      return promised(either.first(), call).join(promised(either.second(), call));
    } else if (promise instanceof Native.Like like) {
      return sent(call, like.operand());
    } else if (promise instanceof Native.ValueOf part) {
      return objects.anyValue(call.type(part.operand()));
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
    ArrayType reordered =
        type.arrays().updated(type.arrays().elements(), Numbers.LENGTH, Layout.NONE);
    Type present = type.without(Kinds.ABSENT).withArrays(reordered);
    return type.mayBe(Kinds.ABSENT) ? present.join(Type.NULL) : present;
  }
}
