package codelang.codegen.ir;

import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.List;

/** Takes a record of a known shape apart, and puts one together. */
public final class Records {
  private Records() {}

  /** A register for each field but the class. */
  public static List<Register> newFields(Function function, Shape shape) {
    var fields = new ArrayList<Register>();
    for (String key : shape.keys().subList(shape.firstField(), shape.size())) {
      fields.add(function.newRegister(key));
    }
    return fields;
  }

  /** Reads those fields just before an instruction. */
  public static List<Register> readFields(
      Function function, Block block, Instruction next, Value record, Shape shape) {
    List<Register> fields = newFields(function, shape);
    for (Register field : fields) {
      block.addBefore(
          next, Instruction.defining(field, Op.FIELD, null, record, Constant.of(field.name())));
    }
    return fields;
  }

  public static Instruction make(Register result, Shape shape, List<? extends Value> fields) {
    var slots = new ArrayList<Value>(fields);
    if (shape.className() != null) {
      slots.add(0, Constant.of(shape.className()));
    }
    return new Instruction(Op.MAKE_RECORD, shape, slots, List.of(result));
  }
}
