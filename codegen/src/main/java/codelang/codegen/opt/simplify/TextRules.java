package codelang.codegen.opt.simplify;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;

/** Rewrite rules for joining text. */
final class TextRules {
  private static final Constant EMPTY = Constant.of("");

  private TextRules() {}

  /** {@code +} with a String and no container is a join. */
  static boolean addToJoin(Cursor at, Instruction add) {
    Type a = add.type(0);
    Type b = add.type(1);
    if (!a.isOnly(Kinds.SCALAR)
        || !b.isOnly(Kinds.SCALAR)
        || !(a.isOnly(Kinds.STRING) || b.isOnly(Kinds.STRING))) {
      return false;
    }
    add.setOp(Op.JOIN);
    flattenJoin(at, add);
    return true;
  }

  /** The text of one String is that String. */
  static boolean joinOne(Cursor at, Instruction join) {
    if (join.operands().size() != 1 || !join.type(0).isOnly(Kinds.STRING)) {
      return false;
    }
    at.absorb(join);
    return Cursor.replace(join, join.operand(0));
  }

  /** Joins the parts of inner joins directly, and starts from a String that can grow in place. */
  static boolean flattenJoin(Cursor at, Instruction join) {
    var parts = new ArrayList<Value>();
    var types = new ArrayList<Type>();
    for (int i = 0; i < join.operands().size(); i++) {
      Instruction inner = at.onlyUsed(join.operand(i), Op.JOIN);
      if (inner != null && at.context().cfg().leadsTo(inner.result().block(), at.block())) {
        for (int part = 0; part < inner.operands().size(); part++) {
          addPart(inner, part, parts, types);
        }
        at.absorb(inner);
      } else {
        addPart(join, i, parts, types);
      }
    }
    if (parts.isEmpty() || !types.get(0).mayBe(Kinds.STRING)) {
      parts.add(0, EMPTY);
      types.add(0, EMPTY.type());
    }
    if (parts.equals(join.operands())) {
      return false;
    }
    join.become(Op.JOIN, null, parts);
    join.setOperandTypes(types.toArray(new Type[0]));
    return true;
  }

  private static void addPart(Instruction join, int index, List<Value> parts, List<Type> types) {
    if (!join.operand(index).equals(EMPTY)) {
      parts.add(join.operand(index));
      types.add(join.type(index));
    }
  }
}
