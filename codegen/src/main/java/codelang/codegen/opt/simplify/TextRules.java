package codelang.codegen.opt.simplify;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Rewrite rules for joining text. */
final class TextRules {
  private static final Constant EMPTY = Constant.of("");

  private static final int MOST_CHOICES = 12;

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

  /** A join that has only a few outcomes chooses among them, and so makes no String. */
  static boolean chooseLiteral(Cursor at, Instruction join) {
    var parts = new ArrayList<List<Constant>>();
    int outcomes = 1;
    int longest = 0;
    for (int i = 0; i < join.operands().size(); i++) {
      List<Constant> values = knownValues(join.type(i));
      outcomes *= values.size();
      if (outcomes == 0 || outcomes > MOST_CHOICES) {
        return false;
      }
      longest += values.stream().mapToInt(value -> textOf(value).length()).max().orElseThrow();
      parts.add(values);
    }
    if (longest > Constant.Text.LONGEST_SHARED) {
      return false;
    }
    at.absorb(join);
    return Cursor.replace(join, choose(at, join.operands(), parts, 0, ""));
  }

  /** None, unless it is a few literal Strings and perhaps null. */
  private static List<Constant> knownValues(Type type) {
    List<String> texts = type.texts().known();
    var values = new ArrayList<Constant>();
    if (texts != null
        && type.isOnly(Kinds.CHAR | Kinds.LITERAL | Kinds.NULL)
        && type.mayBe(Kinds.STRING)) {
      if (type.mayBe(Kinds.NULL)) {
        values.add(Constant.NULL);
      }
      texts.forEach(text -> values.add(Constant.of(text)));
    }
    return values;
  }

  private static String textOf(Constant value) {
    return value instanceof Constant.Text text ? text.value() : "null";
  }

  /** The outcome, given that the operands before {@code next} spell {@code start}. */
  private static Value choose(
      Cursor at, List<Value> operands, List<List<Constant>> parts, int next, String start) {
    if (next == parts.size()) {
      return Constant.of(start);
    }
    Value chosen = null;
    for (Constant value : parts.get(next)) {
      Value outcome = choose(at, operands, parts, next + 1, start + textOf(value));
      chosen =
          chosen == null
              ? outcome
              : at.insert(
                  Op.SELECT,
                  null,
                  at.insert(Op.EQUAL, null, operands.get(next), value),
                  outcome,
                  chosen);
    }
    return Objects.requireNonNull(chosen);
  }
}
