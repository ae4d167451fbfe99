package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.not;

import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Label;
import codelang.codegen.ir.Mark;
import codelang.codegen.low.Expr;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Shape;

/**
 * The selection of each operation. Every one has a generic form that is right whatever its
 * operands' types, and takes a cheaper one where those allow.
 */
final class Selector {
  private Selector() {}

  static void select(Selection out, Signature function) {
    Instruction it = out.instruction();
    switch (it.op()) {
      case ADD -> Arithmetic.add(out);
      case SUBTRACT -> Arithmetic.operate(out, "-", "code_rt_subtract");
      case MULTIPLY -> Arithmetic.operate(out, "*", "code_rt_multiply");
      case DIVIDE -> Arithmetic.operate(out, "/", "code_rt_divide");
      case NEGATE -> Arithmetic.operate(out, "-", "code_rt_negate");
      case LESS -> Arithmetic.operate(out, "<", "code_rt_less");
      case GREATER -> Arithmetic.operate(out, ">", "code_rt_greater");
      case AT_MOST -> Arithmetic.operate(out, "<=", "code_rt_at_most");
      case AT_LEAST -> Arithmetic.operate(out, ">=", "code_rt_at_least");
      case INT_ADD -> Arithmetic.checkedSum(out, "+");
      case INT_SUBTRACT -> Arithmetic.checkedSum(out, "-");
      case INT_MULTIPLY -> Arithmetic.checkedProduct(out);
      case INT_DIVIDE -> Arithmetic.checkedQuotient(out);
      case INT_FLOOR -> Arithmetic.checkedFloor(out);
      case SELECT -> Arithmetic.select(out);
      case MATH -> MathFunctions.select(out);

      case EQUAL -> out.result(Repr.BOOLEAN, Tests.equal(out));
      case EQUALS_ELEMENT -> out.result(Repr.BOOLEAN, Tests.equalsElement(out));
      case EQUALS_SLICE -> out.result(Repr.BOOLEAN, Tests.equalsSlice(out));
      case HAS_AFFIX -> out.result(Repr.BOOLEAN, Tests.hasAffix(out));
      case NOT -> out.result(Repr.BOOLEAN, not(out.operand(0, Repr.BOOLEAN)));
      case IS_KIND -> out.result(Repr.BOOLEAN, out.isKind(0, it.attribute(Integer.class)));
      case IS_CLASS -> out.result(Repr.BOOLEAN, Tests.isClass(out, it.attribute(String.class)));
      case IS_SHAPE -> out.result(Repr.BOOLEAN, Tests.hasShape(out, it.attribute(Shape.class)));
      case IS_IN ->
          out.result(
              Repr.BOOLEAN,
              call(
                  "code_rt_is_in",
                  out.boxed(0),
                  out.unit().data().label(it.attribute(Label.class))));
      case IS_LINK_TO ->
          out.result(
              Repr.BOOLEAN,
              call(
                  out.isHottest() ? "code_rt_fast_is_link_to" : "code_rt_is_link_to",
                  out.boxed(0),
                  out.unit().module(it.attribute(String.class)),
                  out.unit().cache("CodeRtLinkCache")));
      case HAS_PUSHES -> out.result(Repr.BOOLEAN, call("code_rt_has_pushes"));
      case HAS_STACK -> out.result(Repr.BOOLEAN, call("code_rt_has_stack"));
      case EXPECT -> Tests.expect(out);
      case GUARD -> Tests.guard(out);
      case IN_BOUNDS -> Tests.inBounds(out);
      case SPANS -> Tests.spans(out);

      case CLAMP -> out.result(Repr.INTEGER, out.bound(0, out.whole(1), out.whole(2)));
      case OFFSET ->
          out.result(Repr.INTEGER, call("code_rt_offset", out.operandsFrom(0, Repr.INTEGER)));
      case COMPARE ->
          out.result(
              Repr.INTEGER,
              out.callWithOperands(
                  out.isHottest() ? "code_rt_fast_compare" : "code_rt_compare_strings"));
      case CODE_POINT ->
          out.result(Repr.INTEGER, call("code_rt_code_point", out.boxed(0)).as("int64_t"));
      case POSITION_OF -> out.result(Repr.INTEGER, Place.positionOf(out));
      case FIND -> out.result(Repr.INTEGER, Place.find(out));
      case ADDRESS ->
          out.result(Repr.INTEGER, out.operand(0, Repr.ARRAY).arrow("items").as("intptr_t"));
      case DIRECT_LENGTH -> out.result(Repr.INTEGER, out.callWithOperands("code_rt_direct_length"));
      case DIRECT_ADDRESS ->
          out.result(Repr.INTEGER, call("code_rt_direct_address", out.boxed(0), out.whole(1)));

      case FIELD -> Reads.field(out);
      case INDEX -> Reads.index(out);
      case INDEX_FOUND ->
          out.result(
              Repr.BOXED, call("code_rt_slot_or_null", out.operand(0, Repr.OBJECT), out.whole(2)));
      case REACH -> Reads.reach(out);
      case REACH_FOUND -> Reads.reachFound(out, out.whole(2));
      case LENGTH -> Reads.length(out);
      case KEY_AT -> Reads.keyAt(out);
      case VALUE_AT, VALUE_VIA -> Reads.valueAt(out);
      case CHARACTER_VIA ->
          out.result(
              Repr.BOXED,
              call("code_rt_index_direct", out.boxed(0), out.whole(1), out.whole(2), out.whole(3)));
      case SLICE ->
          Reads.slice(
              out,
              it.attribute() == Mark.BRIEF && !it.type(0).isOnly(Kinds.ARRAY) ? "_briefly" : "");
      case CUT -> Reads.slice(out, "_take");

      case MAKE_ARRAY -> Constructors.array(out);
      case MAKE_RECORD -> Constructors.record(out);
      case MAKE_OBJECT -> Constructors.object(out);
      case RANGE_SIZE -> Arithmetic.rangeSize(out);
      case COUNT ->
          Constructors.ofIntegers(
              out, call("code_rt_count_from", out.operandsFrom(0, Repr.INTEGER)));
      case CODE_POINTS -> Constructors.ofIntegers(out, out.callWithOperands("code_rt_code_points"));
      case KEYS -> out.result(Repr.ARRAY, call("code_rt_keys", out.operand(0, Repr.OBJECT)));
      case FILL -> Constructors.fill(out);
      case WIDEN -> Constructors.widen(out);
      case JOIN -> Joins.select(out);

      case CHECK_ADD ->
          out.exitUnless(
              out.callWithOperands(
                  out.isHottest() ? "code_rt_fast_check_add" : "code_rt_check_add"));
      case CHECK_SET -> Updates.checkSet(out);
      case CHECK_SPLICE -> out.exitUnless(out.callWithOperands("code_rt_check_splice"));
      case SPLICE -> Updates.splice(out);
      case SPLICE_ELEMENT -> Updates.spliceElement(out);
      case PUSH -> Updates.push(out);
      case SET -> Updates.set(out);
      case SET_FOUND -> Updates.setFound(out, out.whole(3));
      case SET_REPEATS -> Updates.setRepeats(out);
      case OPEN -> Updates.open(out);
      case OPEN_FOUND -> Updates.openFound(out, out.whole(2));
      case FORGET -> Updates.forget(out);
      case UNSHARE -> Updates.unshare(out);
      case DELETE ->
          out.result(
              Repr.OBJECT, call("code_rt_delete_take", out.operand(0, Repr.OBJECT), out.boxed(1)));
      case FIELD_AT, FIELD_VIA -> InlineRecords.read(out);
      case SET_FIELDS -> InlineRecords.set(out);
      case PUSH_FIELDS -> InlineRecords.push(out);

      case CALL -> Effects.callHandler(out);
      case NATIVE -> Effects.particle(out);
      case SERVICE -> Effects.service(out);
      case NOTE -> Effects.note(out);
      case SHOW -> ShownVariables.show(out);
      case LOAD, TAKE -> Effects.load(out);
      case STORE, PUT -> Effects.store(out);
      case RETAIN -> Effects.retain(out);
      case RELEASE -> Effects.release(out);
      case ENTER -> Effects.enter(out);
      case LEAVE -> out.run(new Expr.Postfix(out.unit().depth(it.attribute(String.class)), "--"));
      case CAUGHT -> out.result(Repr.BOXED, call("code_rt_take_pending"));
      case RETURN -> Effects.answer(out, function);
      case ESCAPE -> Effects.escape(out, function);
      case UNREACHABLE -> out.run(call("__builtin_trap"));
      case JUMP, BRANCH, DISPATCH -> {}
      case COPY, ANCHOR -> throw new IllegalStateException(it.op() + " reached selection");
    }
  }
}
