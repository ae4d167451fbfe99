package codelang.codegen.select;

import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Register;
import codelang.codegen.low.Expr;
import codelang.codegen.type.Packing;

/** Selects the operations on arrays that hold their records inline. */
final class InlineRecords {
  private InlineRecords() {}

  static void read(Selection out) {
    Packing.Field field = out.instruction().attribute(Packing.Field.class);
    out.result(
        Repr.of(field.layout()),
        Place.elementRead(out, field.packing(), out.whole(1)).dot(Unit.member(field)));
  }

  static void set(Selection out) {
    Expr array = Updates.unsharedArray(out);
    for (Packing.Field field : out.instruction().attribute(Packing.class).eachField()) {
      if (!isUnchanged(out.instruction(), field)) {
        store(out, array, out.whole(1), field, 2);
      }
    }
  }

  private static boolean isUnchanged(Instruction set, Packing.Field field) {
    Instruction read =
        set.operand(2 + field.index()) instanceof Register value ? value.definition() : null;
    return read != null
        && read.attribute() instanceof Packing.Field source
        && source.index() == field.index()
        && Aliases.unguarded(read.operand(0)) == Aliases.unguarded(set.operand(0))
        && Aliases.isSameIndex(read.operand(1), set.operand(1));
  }

  static void push(Selection out) {
    Expr array = Updates.withRoom(out, out.instruction().attribute(Packing.class));
    Expr index = out.hold(Repr.INTEGER, Updates.nextIndex(array));
    for (Packing.Field field : out.instruction().attribute(Packing.class).eachField()) {
      store(out, array, index, field, 1);
    }
  }

  private static void store(
      Selection out, Expr array, Expr index, Packing.Field field, int firstField) {
    out.assign(
        Place.element(out, array, field.packing(), index).dot(Unit.member(field)),
        out.operand(firstField + field.index(), Repr.of(field.layout())));
  }
}
