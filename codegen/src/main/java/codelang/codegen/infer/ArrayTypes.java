package codelang.codegen.infer;

import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Native;
import codelang.codegen.ir.Op;
import codelang.codegen.type.ArrayType;
import codelang.codegen.type.Cell;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Type;

/**
 * The types of the Arrays that operations make, read and update. An update adds to the cell that it
 * finds.
 */
final class ArrayTypes {
  static final Type CODE_POINT = Type.of(Numbers.integers(0, Character.MAX_CODE_POINT));

  private final Allocations allocations;
  private final Cell.Reader reader;

  ArrayTypes(Allocations allocations, Cell.Reader reader) {
    this.allocations = allocations;
    this.reader = reader;
  }

  Type element(Type type) {
    if (!type.mayBe(Kinds.ARRAY)) {
      return Type.NOTHING;
    }
    type.arrays().elements().read(reader);
    return type.arrays().element();
  }

  Type literal(Instruction make) {
    Type element = Type.NOTHING;
    for (int i = 0; i < make.operands().size(); i++) {
      element = element.join(make.type(i));
    }
    return made(make, element, Numbers.of(make.operands().size()));
  }

  Type fill(Instruction fill) {
    return made(fill, fill.type(0), lengths(fill.type(1).numbers()));
  }

  Type count(Instruction count) {
    Numbers starts = count.type(0).numbers();
    Numbers lengths = lengths(count.type(1).numbers());
    Numbers elements = starts.add(Numbers.integers(0, Math.max(0, lengths.high() - 1)));
    Type array = made(count, Type.of(elements).within(Numbers.SAFE), lengths);
    return starts.low() == 0 && starts.high() == 0
        ? array.withArrays(array.arrays().asCounting())
        : array;
  }

  Type keys(Instruction list) {
    Cell cell = allocations.elements(list, Op.KEYS);
    cell.add(Type.STRING);
    return Type.of(ArrayType.of(cell, Numbers.LENGTH, Layout.BOXED));
  }

  Type codePoints(Instruction decode) {
    return made(decode, CODE_POINT, Numbers.LENGTH);
  }

  /** The lengths of the arrays that are made from such a count. */
  static Numbers lengths(Numbers count) {
    double most = Numbers.LENGTH.high();
    return Numbers.integers(
        Math.floor(Math.max(0, Math.min(count.low(), most))),
        Math.floor(Math.max(0, Math.min(count.high(), most))));
  }

  /** The arrays that an instruction makes, which have its layout if that holds the elements. */
  private Type made(Instruction instruction, Type element, Numbers lengths) {
    Cell cell = allocations.elements(instruction, Op.MAKE_ARRAY);
    cell.add(element);
    Layout layout = instruction.attribute(Layout.class);
    // The runtime counts in 32 bits, and no layout is ever narrowed.
    boolean isTooNarrow = instruction.op() == Op.COUNT && layout == Layout.BYTE;
    boolean has = element.isNothing() || (layout.holds(element) && !isTooNarrow);
    return Type.of(ArrayType.of(cell, lengths, has ? layout : Layout.NONE));
  }

  Type answered(Instruction call, Native.ArrayOf promise, Type element) {
    Cell cell = allocations.elements(call, promise);
    cell.add(element);
    if (promise.isBytes()) {
      cell.noteBytes();
    }
    return Type.of(ArrayType.of(cell, Numbers.LENGTH, Layout.NONE));
  }

  /**
   * The arrays of a type once an instruction has changed their length, and perhaps added an
   * element.
   */
  Type resized(Instruction update, Type type, Type element) {
    return updated(update, type, element, Numbers.LENGTH);
  }

  /** The arrays of a type once an instruction has replaced an element. */
  Type stored(Instruction update, Type type, Type element) {
    return updated(update, type, element, type.arrays().lengths());
  }

  private Type updated(Instruction update, Type type, Type element, Numbers lengths) {
    if (!type.mayBe(Kinds.ARRAY)) {
      return Type.NOTHING;
    }
    ArrayType arrays = type.arrays();
    Cell cell = arrays.elements();
    if (!element.isNothing()) {
      cell = cell.isUnused() ? allocations.elements(update, Op.SET) : cell;
      cell.add(element);
    }
    boolean fits = element.isNothing() || arrays.layout().holds(element);
    return Type.of(arrays.updated(cell, lengths, fits ? arrays.layout() : Layout.NONE));
  }

  /** The arrays among the results of {@code +} on two types. */
  Type concatenated(Instruction add, Type a, Type b) {
    return resized(add, a, b.without(Kinds.ARRAY))
        .join(resized(add, b, a.without(Kinds.ARRAY)))
        .withLayout(Layout.NONE);
  }
}
