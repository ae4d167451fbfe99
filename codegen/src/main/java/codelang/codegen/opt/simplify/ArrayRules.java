package codelang.codegen.opt.simplify;

import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rewrite rules for Arrays. */
final class ArrayRules {
  private static final int MOST_PUSHES = 4;

  private ArrayRules() {}

  /** Adding one element, bare or in a literal, is a push. */
  static boolean addToPush(Instruction add) {
    Value element = add.type(0).isOnly(Kinds.ARRAY) ? soleElement(add, 1) : null;
    if (element != add.operand(1)) {
      return element != null && Cursor.replace(add, Op.PUSH, null, add.operand(0), element);
    }
    add.setOp(Op.PUSH);
    return true;
  }

  /** The element that an operand brings to an Array, if it surely brings just one. */
  static @Nullable Value soleElement(Instruction user, int operand) {
    Instruction literal = Instruction.behind(user.operand(operand), Op.MAKE_ARRAY);
    if (literal != null) {
      return literal.operands().size() == 1 ? literal.operand(0) : null;
    }
    return user.type(operand).mayBe(Kinds.ARRAY) ? null : user.operand(operand);
  }

  /** Adding a literal of a few is pushing one after another, once there is room for all. */
  static boolean addToPushes(Cursor at, Instruction add) {
    Instruction literal = at.onlyUsed(add.operand(1), Op.MAKE_ARRAY);
    if (!at.isHot()
        || !add.type(0).isOnly(Kinds.ARRAY)
        || literal == null
        || literal.operands().size() > MOST_PUSHES) {
      return false;
    }
    var steps = new ArrayList<Instruction>();
    Value array = add.operand(0);
    for (Value element : literal.operands()) {
      Register longer = at.function().newRegister();
      steps.add(Instruction.defining(longer, Op.PUSH, null, array, element));
      array = longer;
    }
    steps.add(Instruction.copy(add.result(), array));
    Value[] nulls =
        Collections.nCopies(literal.operands().size(), Constant.NULL).toArray(Value[]::new);
    return at.checkThen(at.insert(Op.MAKE_ARRAY, Layout.NONE, nulls), steps);
  }

  /** {@code array = []} asks for the length. */
  static boolean compareWithEmpty(Cursor at, Instruction equal) {
    Instruction literal = Instruction.behind(equal.operand(1), Op.MAKE_ARRAY);
    return literal != null
        && literal.operands().isEmpty()
        && equal.type(0).isOnly(Kinds.ARRAY)
        && Cursor.replace(
            equal, Op.EQUAL, null, at.insert(Op.LENGTH, null, equal.operand(0)), Constant.of(0));
  }

  /** An Array's key is the position, and an element of one that counts follows from that. */
  static boolean readPosition(Instruction read) {
    Type array = read.type(0);
    Instruction count = Instruction.behind(read.operand(0), Op.COUNT);
    if (array.isOnly(Kinds.ARRAY) && (read.op() == Op.KEY_AT || array.arrays().counting())) {
      return Cursor.replace(read, read.operand(1));
    }
    return count != null && Cursor.replace(read, Op.ADD, null, count.operand(0), read.operand(1));
  }

  /** A literal of one, added to the front of an Array, goes into that. */
  static boolean prepend(Cursor at, Instruction add) {
    Instruction literal = at.onlyUsed(add.operand(0), Op.MAKE_ARRAY);
    return at.isHot()
        && literal != null
        && literal.operands().size() == 1
        && add.type(1).isOnly(Kinds.ARRAY)
        && Cursor.replace(
            add,
            Op.SPLICE_ELEMENT,
            null,
            add.operand(1),
            Constant.of(0),
            Constant.of(0),
            literal.operand(0));
  }

  /**
   * Programs count an Object's entries by the length of its keys, which then need not be listed.
   */
  static boolean countKeys(Cursor at, Instruction keys) {
    boolean changed = false;
    for (Uses.Use use : at.context().uses().of(keys.result())) {
      if (use.is(Op.LENGTH, 0) && !use.instruction().hasExit()) {
        changed = Cursor.replace(use.instruction(), at.insert(Op.LENGTH, null, keys.operand(0)));
      }
    }
    return changed;
  }

  /** One character has one code point, which is then read without the Array being made. */
  static boolean decodeCharacter(Cursor at, Instruction decode) {
    return decode.type(0).isOnly(Kinds.CHAR)
        && Cursor.replace(
            decode,
            Op.MAKE_ARRAY,
            decode.attribute(),
            at.insert(Op.CODE_POINT, null, decode.operand(0)));
  }

  /** {@code integers[i] = n} need not make the element a value that could also be null. */
  static boolean compareElement(Cursor at, Instruction equal) {
    List<Instruction> instructions = at.block().instructions();
    for (int i = 0; i < 2; i++) {
      Instruction read = Instruction.behind(equal.operand(i), Op.INDEX);
      if (read != null
          && equal.type(1 - i).isInteger()
          && read.type(0).isOnly(Kinds.ARRAY)
          && read.type(1).isOnly(Kinds.NUMBER)
          && read.type(0).arrays().layout() instanceof Layout.Plain layout
          && layout.isInteger()
          && at.onlyUsed(read.result(), Op.INDEX) != null
          && instructions.indexOf(equal) > 0
          && instructions.get(instructions.indexOf(equal) - 1) == read) {
        return Cursor.replace(
            equal, Op.EQUALS_ELEMENT, null, read.operand(0), read.operand(1), equal.operand(1 - i));
      }
    }
    return false;
  }
}
