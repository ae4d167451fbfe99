package codelang.codegen.opt.simplify;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Trait;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rule that has hot code read from the original where it only looks at a slice. */
final class SliceViews {
  private static final int LONGEST_SEARCH = 64;
  private static final int MOST_SKIPPED = 8;

  private final Function function;
  private final Cfg cfg;
  private final Uses uses;
  private final CallGraph graph;

  private SliceViews(FunctionContext context) {
    function = context.function();
    cfg = context.cfg();
    uses = context.uses();
    graph = context.program().callGraph();
  }

  static boolean readInPlace(Cursor at, Instruction slice) {
    if (!at.isHot() || !slice.type(1).isOnly(Kinds.NUMBER) || !slice.type(2).isOnly(Kinds.NUMBER)) {
      return false;
    }
    var rule = new SliceViews(at.context());
    if (!rule.isOnlyLookedAt(slice)) {
      return false;
    }
    rule.view(at.block(), slice);
    return true;
  }

  private boolean isOnlyLookedAt(Instruction slice) {
    boolean isText = slice.type(0).isOnly(Kinds.STRING);
    int hotUses = uses.hot(slice.result()).size();
    // One that may fail cannot be left to the cold code that needs it.
    if (hotUses == 0 || (slice.hasExit() && hotUses < uses.of(slice.result()).size())) {
      return false;
    }
    var seen = new HashSet<Block>();
    boolean mayLinger = isNearlyWhole(slice) || isLeftAlone(slice.operand(0));
    for (Uses.Use use : uses.hot(slice.result())) {
      Instruction user = use.instruction();
      boolean looks =
          use.is(Op.LENGTH, 0)
              || use.is(Op.VALUE_AT, 0)
              || (use.is(Op.INDEX, 0) && user.type(1).isInteger())
              || (isText
                  && use.edge() == null
                  && user.op() == Op.EQUAL
                  && user.operand(0) != user.operand(1));
      if (!looks || user.hasExit() || !(mayLinger || isQuietUpTo(use.block(), slice, seen))) {
        return false;
      }
    }
    return true;
  }

  /** Whether a copy of the original would cost little more than the slice. */
  private static boolean isNearlyWhole(Instruction slice) {
    return slice.operand(1) instanceof Constant.Numeric start
        && start.value() <= MOST_SKIPPED
        && SliceRules.reachesEnd(slice);
  }

  /** Whether the function only ever looks at a value, and at whatever that is a part of. */
  private boolean isLeftAlone(Value value) {
    if (!(value instanceof Register register)) {
      return true;
    }
    Instruction read = register.definition();
    boolean isLookedAt =
        uses.hot(register).stream().allMatch(use -> use.edge() == null && looks(use.instruction()));
    if (read == null || !isLookedAt) {
      return isLookedAt && register.block() == function.entry();
    }
    return read.op() == Op.LOAD
        ? !graph.mayWrite(function, read.attribute(Global.class))
        : (read.op().isProjection() || read.op() == Op.GUARD) && isLeftAlone(read.operand(0));
  }

  private static boolean looks(Instruction user) {
    Op op = user.op();
    return op.has(Trait.INSPECTS) || op.isProjection() || op == Op.SLICE || op == Op.GUARD;
  }

  /** If anything were updated meanwhile, keeping the original alive could force a copy of it. */
  private boolean isQuietUpTo(Block block, Instruction slice, Set<Block> seen) {
    if (!seen.add(block)) {
      return true;
    }
    for (Instruction instruction : block.instructions()) {
      Op op = instruction.op();
      if ((op.isUpdate() && !instruction.isScalar()) || op == Op.CALL || op == Op.SERVICE) {
        return false;
      }
    }
    return block == slice.result().block()
        || (seen.size() < LONGEST_SEARCH
            && cfg.arrivals(block).stream()
                .allMatch(arrival -> isQuietUpTo(arrival.from(), slice, seen)));
  }

  private void view(Block block, Instruction slice) {
    Value whole = slice.operand(0);
    Block home = slice.hasExit() ? slice.next().target() : block;
    Instruction next = slice.hasExit() ? home.instructions().get(0) : slice;
    Value length = before(home, next, Op.LENGTH, whole);
    Value start = before(home, next, Op.CLAMP, slice.operand(1), Constant.of(0), length);
    Value end = before(home, next, Op.CLAMP, slice.operand(2), start, length);
    Value size =
        before(
            home,
            next,
            Op.CLAMP,
            before(home, next, Op.SUBTRACT, end, start),
            Constant.of(0),
            length);
    for (Uses.Use use : uses.hot(slice.result())) {
      Instruction user = use.instruction();
      switch (user.op()) {
        case LENGTH -> user.becomeCopyOf(size);
        case EQUAL ->
            user.become(
                Op.EQUALS_SLICE, null, List.of(whole, start, end, user.operand(1 - use.index())));
        case EQUALS_SLICE -> {} // Its other operand was a slice too, and one of them must be made.
        default -> {
          Value index = before(use.block(), user, Op.OFFSET, user.operand(1), start, size);
          user.become(user.op(), null, List.of(whole, index));
        }
      }
    }
  }

  private Value before(Block block, Instruction next, Op op, Value... operands) {
    Register result = function.newRegister();
    block.addBefore(next, Instruction.defining(result, op, null, operands));
    return result;
  }
}
