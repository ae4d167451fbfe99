package codelang.codegen.emit;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Cases;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Label;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Site;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints one function as flat C: a label for each block that is jumped to, and no nesting. */
final class FunctionEmitter {
  private final Function function;
  private final Signature signature;
  private final Body out;
  private final boolean withLines;

  private FunctionEmitter(Function function, Unit unit, boolean withLines) {
    this.function = function;
    this.withLines = withLines;
    signature = unit.function(function);
    out = new Body(unit);
  }

  /**
   * Adds a function to a unit.
   *
   * @param withLines whether a debugger should see the Code source
   */
  static void emit(Function function, Set<Block> hotBlocks, Unit unit, boolean withLines) {
    new FunctionEmitter(function, unit, withLines).run(hotBlocks);
  }

  private void run(Set<Block> hotBlocks) {
    var cfg = new Cfg(function);
    var blocks = new ArrayList<>(function.blocks());
    blocks.subList(1, blocks.size()).sort(Comparator.comparing(Block::isCold));
    for (int i = 0; i < function.parameters().size(); i++) {
      Register parameter = function.parameters().get(i);
      out.assign(
          out.target(parameter),
          signature.parameter(i).convert("p" + i, Repr.of(parameter.type())));
    }
    Edge fallThrough = null;
    Site line = null;
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      if (cfg.arrivals(block).size() > (fallThrough == null ? 0 : 1)) {
        if (line == null) {
          out.endLine(null);
        }
        out.add("label", block.toString());
      }
      for (Instruction instruction : block.instructions()) {
        Site site = withLines && instruction.site() != null ? instruction.site() : line;
        if (line == null
            || site == null
            || site.line() != line.line()
            || !site.file().equals(line.file())) {
          out.endLine(line);
        }
        line = site;
        out.begin(instruction, hotBlocks.contains(block));
        instruction(instruction);
      }
      fallThrough = leave(block, i + 1 < blocks.size() ? blocks.get(i + 1) : null);
    }
    // The hint lets a C compiler unroll a recursion, as it would one written by hand.
    String head =
        (function.isHot() && function.size() < 40 ? "inline " : "") + signature.declaration();
    out.endLine(line);
    out.unit().addFunction(out.finish(head));
  }

  /** Follows a block's edges, and returns the one that needed no {@code goto}, if any. */
  private @Nullable Edge leave(Block block, @Nullable Block following) {
    Instruction last = block.last();
    if (last.edges().isEmpty()) {
      return null;
    }
    Edge usual = last.edges().get(0);
    if (last.op() == Op.BRANCH) {
      boolean jumpsIfTrue = last.edges().get(1).target() == following;
      Edge taken = last.edges().get(jumpsIfTrue ? 0 : 1);
      usual = last.edges().get(jumpsIfTrue ? 1 : 0);
      String condition = (jumpsIfTrue ? "" : "!") + out.operand(0, Repr.BOOLEAN);
      if (taken.target().isCold() != usual.target().isCold()) {
        condition = hinted(condition, !taken.target().isCold());
      } else if (last.attribute() instanceof Boolean usually) {
        condition = hinted(condition, usually == jumpsIfTrue);
      }
      out.nest("when", condition, () -> out.follow(taken));
    } else if (last.op() == Op.DISPATCH) {
      dispatch(last);
      usual = last.edges().get(last.edges().size() - 1);
    }
    if (usual.target() != following) {
      out.follow(usual);
      return null;
    }
    out.pass(usual);
    return usual;
  }

  private static String hinted(String condition, boolean likely) {
    return C.call(likely ? "CODE_RT_LIKELY" : "CODE_RT_UNLIKELY", condition);
  }

  private void dispatch(Instruction dispatch) {
    List<String> classes = dispatch.attribute(Cases.class).classes();
    String handler =
        dispatch.type(0).isOnlyRecords()
            ? out.operand(0, Repr.OBJECT) + "->shape->handler"
            : out.callWithOperands("code_rt_fast_handler_of");
    out.nest(
        "scope",
        "switch (" + handler + ") ",
        () -> {
          for (int i = 0; i < classes.size(); i++) {
            out.add("label", "case " + out.unit().symbols().handler(classes.get(i)));
            out.follow(dispatch.edges().get(i));
          }
        });
  }

  private void instruction(Instruction instruction) {
    switch (instruction.op()) {
      case ADD -> new Arithmetic(out, instruction).add();
      case SUBTRACT -> new Arithmetic(out, instruction).operate("-", "code_rt_subtract");
      case MULTIPLY -> new Arithmetic(out, instruction).operate("*", "code_rt_multiply");
      case DIVIDE -> new Arithmetic(out, instruction).operate("/", "code_rt_divide");
      case NEGATE -> new Arithmetic(out, instruction).operate("-", "code_rt_negate");
      case LESS -> new Arithmetic(out, instruction).operate("<", "code_rt_less");
      case GREATER -> new Arithmetic(out, instruction).operate(">", "code_rt_greater");
      case AT_MOST -> new Arithmetic(out, instruction).operate("<=", "code_rt_at_most");
      case AT_LEAST -> new Arithmetic(out, instruction).operate(">=", "code_rt_at_least");
      case CHECK_ADD -> new Arithmetic(out, instruction).checkAdd();
      case MATH -> new Arithmetic(out, instruction).math();
      case INT_ADD -> new Arithmetic(out, instruction).checkedSum("+");
      case INT_SUBTRACT -> new Arithmetic(out, instruction).checkedSum("-");
      case INT_MULTIPLY -> new Arithmetic(out, instruction).checkedProduct();
      case INT_DIVIDE -> new Arithmetic(out, instruction).checkedQuotient();
      case SELECT -> new Arithmetic(out, instruction).select();
      case INT_FLOOR -> new Arithmetic(out, instruction).checkedFloor();

      case EQUAL -> truth(new Tests(out, instruction).equal());
      case NOT -> truth("!" + out.operand(0, Repr.BOOLEAN));
      case IS_KIND -> truth(out.isKind(0, instruction.attribute(Integer.class)));
      case IS_CLASS -> truth(new Tests(out, instruction).isClass());
      case IS_SHAPE ->
          truth(new Tests(out, instruction).hasShape(instruction.attribute(Shape.class)));
      case IS_IN ->
          truth(
              C.call(
                  "code_rt_is_in",
                  out.boxed(0),
                  out.unit().data().label(instruction.attribute(Label.class))));
      case HAS_STACK -> truth(C.call("code_rt_has_stack"));
      case EXPECT -> new Tests(out, instruction).expect();
      case GUARD -> new Tests(out, instruction).guard();
      case IN_BOUNDS -> new Positions(out, instruction).inBounds();
      case SPANS -> new Positions(out, instruction).spans();
      case CLAMP, OFFSET -> new Positions(out, instruction).compute();
      case DIRECT_LENGTH -> out.result(Repr.INTEGER, out.callWithOperands("code_rt_direct_length"));
      case DIRECT_ADDRESS ->
          out.result(
              Repr.INTEGER,
              C.call("code_rt_direct_address", out.boxed(0), out.operand(1, Repr.INTEGER)));
      case ADDRESS ->
          out.result(Repr.INTEGER, "(intptr_t)" + out.operand(0, Repr.ARRAY) + "->items");
      case FIND -> new Positions(out, instruction).find();
      case EQUALS_SLICE -> truth(new Tests(out, instruction).equalsSlice());
      case SPLICE -> new Updates(out, instruction).splice();
      case UNSHARE -> new Updates(out, instruction).unshare();

      case FIELD -> new Reads(out, instruction).field();
      case CHARACTER_VIA ->
          out.result(
              Repr.BOXED,
              C.call("code_rt_index_direct", out.boxed(0), String.join(", ", out.integersFrom(1))));
      case INDEX, INDEX_FOUND -> new Reads(out, instruction).index();
      case REACH, REACH_FOUND -> new Reads(out, instruction).reach();
      case LENGTH -> new Reads(out, instruction).length();
      case KEY_AT -> new Reads(out, instruction).keyAt();
      case VALUE_AT, VALUE_VIA -> new Reads(out, instruction).valueAt();
      case SLICE -> new Reads(out, instruction).slice("");
      case CUT -> new Reads(out, instruction).slice("_take");

      case MAKE_ARRAY -> new Updates(out, instruction).makeArray();
      case MAKE_RECORD -> new Updates(out, instruction).makeRecord();
      case MAKE_OBJECT -> new Updates(out, instruction).makeObject();
      case COUNT_TO -> new Updates(out, instruction).countTo();
      case FILL -> new Updates(out, instruction).fill();
      case WIDEN -> new Updates(out, instruction).widen();
      case PUSH -> new Updates(out, instruction).push();
      case CHECK_SET -> new Updates(out, instruction).checkSet();
      case SET, SET_FOUND -> new Updates(out, instruction).set();
      case OPEN, OPEN_FOUND -> new Updates(out, instruction).open();
      case FORGET -> new Updates(out, instruction).forget();
      case FIELD_AT, FIELD_VIA -> new InlineRecords(out, instruction).read();
      case SET_FIELDS -> new InlineRecords(out, instruction).set();
      case PUSH_FIELDS -> new InlineRecords(out, instruction).push();
      case JOIN -> new Joins(out, instruction).join();

      case CALL -> new Effects(out, instruction).call();
      case NATIVE -> new Effects(out, instruction).particle();
      case SERVICE -> new Effects(out, instruction).service();
      case LOAD, TAKE -> new Effects(out, instruction).load();
      case STORE, PUT -> new Effects(out, instruction).store();
      case RETAIN -> new Effects(out, instruction).retain();
      case RELEASE -> new Effects(out, instruction).release();
      case ENTER -> new Effects(out, instruction).enter();
      case LEAVE -> out.run(out.unit().depth(instruction.attribute(String.class)) + "--");
      case CAUGHT -> out.result(Repr.BOXED, C.call("code_rt_catch"));
      case NOTE -> new Effects(out, instruction).note();

      case RETURN -> {
        var results = new ArrayList<String>();
        for (int i = 0; i < instruction.operands().size(); i++) {
          results.add(out.operand(i, signature.result(i)));
        }
        out.run(signature.returning(results));
      }
      case ESCAPE -> {
        out.assign("code_rt_state.pending", out.boxed(0));
        out.run(signature.escaping());
      }
      case UNREACHABLE -> out.run(C.call("__builtin_trap"));
      case JUMP, BRANCH, DISPATCH -> {}
      case COPY, ANCHOR ->
          throw new IllegalStateException(instruction.op() + " reached the emitter");
    }
  }

  private void truth(String condition) {
    out.result(Repr.BOOLEAN, condition);
  }
}
