package codelang.codegen.opt.simplify;

import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Mark;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import java.util.List;
import java.util.Objects;

/**
 * Rewrite rules for ranges. The language inserts into and removes from Arrays and Strings by {@code
 * v[0, a) + x + v[b, length)}, and tests for a prefix by {@code s[0, n) = t}. Neither needs a
 * slice.
 */
final class SliceRules {
  private static final Constant ZERO = Constant.of(0);

  private SliceRules() {}

  static boolean spliceText(Cursor at, Instruction join) {
    int count = join.operands().size();
    return (count == 2 || (count == 3 && join.type(1).isOnly(Kinds.SCALAR)))
        && join.type(0).isOnly(Kinds.STRING)
        && areEnds(at, join.operand(0), join.operand(count - 1))
        && splice(
            join,
            Op.SPLICE,
            join.operand(0),
            count == 2 ? Constant.of("") : join.operand(1),
            join.operand(count - 1));
  }

  /** The middle may be missing, or of any kind. */
  static boolean splice(Cursor at, Instruction add) {
    if (Instruction.behind(add.operand(1), Op.SLICE) == null) {
      return false;
    }
    Instruction push = at.onlyUsed(add.operand(0), Op.PUSH);
    Instruction inner = push != null ? push : at.onlyUsed(add.operand(0), Op.ADD);
    Value head = inner == null ? add.operand(0) : inner.operand(0);
    if (!areEnds(at, head, add.operand(1))) {
      return false;
    }
    if (inner == null) {
      Value nothing = at.insert(Op.SLICE, null, slice(head).operand(0), ZERO, ZERO);
      return splice(
          add,
          Op.SPLICE,
          head,
          add.type(1).isOnly(Kinds.ARRAY) ? at.insert(Op.MAKE_ARRAY, Layout.NONE) : nothing,
          add.operand(1));
    }
    Value middle = inner.operand(1);
    if (push != null && at.isHot()) {
      at.absorb(push);
      return splice(add, Op.SPLICE_ELEMENT, head, middle, add.operand(1));
    }
    if (push != null && middle.type().mayBe(Kinds.ARRAY)) {
      middle = at.insert(Op.MAKE_ARRAY, Layout.NONE, middle);
    }
    if (inner.hasExit() && inner.type(0).mayBe(Kinds.STRING) && inner.type(1).mayBe(Kinds.OBJECT)) {
      // Adding an Object to text fails, and must do so before the last range is evaluated.
      Instruction start = slice(head);
      Cursor.replace(
          inner,
          Op.CHECK_SPLICE,
          null,
          start.operand(0),
          start.operand(2),
          Constant.of(Double.POSITIVE_INFINITY),
          middle);
      inner.results().clear();
    } else {
      at.absorb(inner);
    }
    return splice(add, Op.SPLICE, head, middle, add.operand(1));
  }

  /** One element, bare or in a literal, goes into an Array as it is. */
  static boolean spliceElement(Cursor at, Instruction splice) {
    Value element = ArrayRules.soleElement(splice, 3);
    return element != null
        && at.isHot()
        && splice.type(0).isOnly(Kinds.ARRAY)
        && Cursor.replace(
            splice,
            Op.SPLICE_ELEMENT,
            null,
            splice.operand(0),
            splice.operand(1),
            splice.operand(2),
            element);
  }

  /** Notes that a splice takes out just one element, while its bounds still show that. */
  static boolean markReplacement(Instruction splice) {
    Instruction end = Instruction.behind(splice.operand(2), Op.ADD);
    boolean isOne =
        end != null
            ? end.operands().equals(List.of(splice.operand(1), Constant.of(1)))
            : splice.operand(1) instanceof Constant.Numeric start
                && splice.operand(2).equals(Constant.of(start.value() + 1));
    if (!isOne || splice.attribute() != null) {
      return false;
    }
    splice.setAttribute(Mark.ONE_FOR_ONE);
    return true;
  }

  /** A slice that is made only to see whether that fails may as well be empty. */
  static boolean emptyUnused(Cursor at, Instruction slice) {
    return slice.hasExit()
        && !slice.operand(2).equals(ZERO)
        && at.context().uses().of(slice.result()).isEmpty()
        && Cursor.replace(slice, Op.SLICE, null, slice.operand(0), ZERO, ZERO);
  }

  private static Instruction slice(Value value) {
    return Objects.requireNonNull(Instruction.behind(value, Op.SLICE));
  }

  /** Whether two values are a start and an end of one whole, made for this use alone. */
  private static boolean areEnds(Cursor at, Value first, Value last) {
    Instruction head = at.onlyUsed(first, Op.SLICE);
    Instruction tail = at.onlyUsed(last, Op.SLICE);
    return head != null
        && tail != null
        && head.operand(1).equals(ZERO)
        && head.operand(0) == tail.operand(0)
        && reachesEnd(tail);
  }

  /** Whether a slice runs to the end of what it is cut from. */
  static boolean reachesEnd(Instruction slice) {
    Instruction end = Instruction.behind(slice.operand(2), Op.LENGTH);
    return end != null && end.operand(0) == slice.operand(0);
  }

  private static boolean splice(Instruction whole, Op op, Value first, Value middle, Value last) {
    Instruction head = slice(first);
    Instruction tail = slice(last);
    return Cursor.replace(
        whole, op, null, head.operand(0), head.operand(2), tail.operand(1), middle);
  }

  /** Comparing either end of a String with a constant of that length needs no bounds. */
  static boolean testAffix(Cursor at, Instruction slice) {
    boolean changed = false;
    for (Uses.Use use : at.context().uses().of(slice.result())) {
      Instruction user = use.instruction();
      if (use.is(Op.EQUAL, 0)
          && use.block() == at.block()
          && slice.type(0).isOnly(Kinds.STRING)
          && user.operand(1) instanceof Constant.Text affix
          && affix.length() > 0) {
        Constant length = Constant.of(affix.length());
        boolean atEnd = isSuffix(slice, length);
        if (atEnd || (slice.operand(1).equals(ZERO) && slice.operand(2).equals(length))) {
          changed = Cursor.replace(user, Op.HAS_AFFIX, atEnd, slice.operand(0), affix);
        }
      }
    }
    return changed;
  }

  private static boolean isSuffix(Instruction slice, Constant length) {
    Instruction start = Instruction.behind(slice.operand(1), Op.SUBTRACT);
    return start != null
        && reachesEnd(slice)
        && start.operands().equals(List.of(slice.operand(2), length));
  }

  /** A slice of a String that is compared straight away is compared where it lies. */
  static boolean compareInPlace(Cursor at, Instruction equal) {
    for (int i = 0; i < 2; i++) {
      Instruction slice = at.onlyUsed(equal.operand(i), Op.SLICE);
      if (slice != null
          && slice.type(0).isOnly(Kinds.STRING)
          && slice.result().block() == at.block()) {
        return Cursor.replace(
            equal,
            Op.EQUALS_SLICE,
            null,
            slice.operand(0),
            slice.operand(1),
            slice.operand(2),
            equal.operand(1 - i));
      }
    }
    return false;
  }
}
