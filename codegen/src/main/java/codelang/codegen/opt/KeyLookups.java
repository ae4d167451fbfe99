package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Makes finding a computed key an instruction of its own. */
final class KeyLookups {
  /** Each access, and its form that is given the position. */
  private static final Map<Op, Op> FOUND =
      Map.of(
          Op.INDEX,
          Op.INDEX_FOUND,
          Op.REACH,
          Op.REACH_FOUND,
          Op.OPEN,
          Op.OPEN_FOUND,
          Op.SET,
          Op.SET_FOUND);

  /** What gives a container only if its first operand is one. An addition may start from null. */
  private static final Set<Op> KEEP_CONTAINER =
      Set.of(Op.SET, Op.SET_FOUND, Op.OPEN, Op.OPEN_FOUND, Op.GUARD, Op.FORGET);

  private final Function function;
  private final Cfg cfg;

  private KeyLookups(Cfg cfg) {
    this.cfg = cfg;
    function = cfg.function();
  }

  /** Says whether it found any. */
  static boolean expose(FunctionContext context) {
    var pass = new KeyLookups(context.cfg());
    boolean any = false;
    for (Block block : context.hotBlocks()) {
      for (Instruction access : List.copyOf(block.instructions())) {
        Op found = FOUND.get(access.op());
        if (found != null
            && (!access.hasExit() || found.mayHaveExit())
            && access.type(0).isOnly(Kinds.OBJECT)
            && access.type(1).isOnly(Kinds.STRING)
            && access.operand(1) instanceof Register key) {
          var operands = new ArrayList<>(access.operands());
          operands.add(pass.find(block, access, access.operand(0), key));
          access.become(found, null, operands);
          any = true;
        }
      }
    }
    return any;
  }

  private Value find(Block block, Instruction next, Value object, Register key) {
    Instruction earlier = Instruction.behind(object, Op.SET_FOUND);
    if (earlier != null && earlier.operand(1) == key && wasReached(earlier)) {
      return earlier.operand(3);
    }
    Instruction open = Instruction.behind(object, Op.OPEN_FOUND);
    if (open != null && open.operand(1) == key) {
      return open.operand(2);
    }
    Register position = function.newRegister();
    if (object instanceof Register merged
        && merged.definition() == null
        && canFindOnEachWayIn(merged, key)) {
      Block join = merged.block();
      int index = join.parameters().indexOf(merged);
      join.parameters().add(position);
      for (Cfg.Arrival arrival : cfg.arrivals(join)) {
        List<Value> arguments = arrival.edge().arguments();
        arguments.add(
            findBefore(
                arrival.from(),
                arrival.from().last(),
                arguments.get(index),
                key,
                function.newRegister()));
      }
      return position;
    }
    return findBefore(block, next, object, key, position);
  }

  /** Whether a set only puts back a container that was there, and so adds no key. */
  private static boolean wasReached(Instruction set) {
    boolean setsInside = false;
    Value part = set.operand(2);
    while (part instanceof Register version && version.definition() != null) {
      Instruction step = Objects.requireNonNull(version.definition());
      if (step.result() != version) {
        return setsInside && step.result() == set.operand(0) && set.closes();
      }
      if (!KEEP_CONTAINER.contains(step.op())) {
        return false;
      }
      setsInside |= step.op() == Op.SET || step.op() == Op.SET_FOUND;
      part = step.operand(0);
    }
    return false;
  }

  /** After {@code if o[k] = null, o[k] = 0}, the usual way in has found the key already. */
  private boolean canFindOnEachWayIn(Register merged, Register key) {
    Block join = merged.block();
    if (join == function.entry()
        || !merged.type().isOnly(Kinds.OBJECT)
        || !key.type().isOnly(Kinds.STRING)
        || key.block() == join
        || !cfg.dominates(key.block(), join)) {
      return false;
    }
    return cfg.arrivals(join).stream()
            .allMatch(
                arrival ->
                    arrival.from().last().op().isControl() && !cfg.retreats(arrival.from(), join))
        && cfg.arguments(merged).stream()
            .allMatch(argument -> argument.type().isOnly(Kinds.OBJECT));
  }

  private static Value findBefore(
      Block block, Instruction next, Value object, Value key, Register position) {
    block.addBefore(next, Instruction.defining(position, Op.FIND, null, object, key));
    return position;
  }
}
