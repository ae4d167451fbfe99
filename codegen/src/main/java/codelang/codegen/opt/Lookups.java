package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Heat;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Makes finding a computed key an instruction of its own in hot code, so that reading an entry and
 * then setting it hash the key once.
 */
public final class Lookups {
  private static final Set<Op> ACCESSES = EnumSet.of(Op.INDEX, Op.REACH, Op.OPEN, Op.SET);

  private final Function function;
  private final Cfg cfg;

  private Lookups(Function function) {
    this.function = function;
    cfg = new Cfg(function);
  }

  public static void run(Function function) {
    var pass = new Lookups(function);
    Set<Block> hot = Heat.hotBlocks(pass.cfg);
    for (Block block : function.blocks()) {
      for (Instruction access : List.copyOf(block.instructions())) {
        if (hot.contains(block)
            && ACCESSES.contains(access.op())
            && access.type(0).isOnly(Kinds.OBJECT)
            && access.type(1).isOnly(Kinds.STRING)
            && access.operand(1) instanceof Register key) {
          Value position = pass.find(block, access, access.operand(0), key);
          access.operands().add(position);
          access.setOperandTypes(null);
        }
      }
    }
  }

  private Value find(Block block, Instruction next, Value object, Register key) {
    Instruction earlier = Instruction.behind(object, Op.SET);
    if (earlier != null
        && earlier.operand(1) == key
        && earlier.operands().size() > 3
        && wasReached(earlier)) {
      return earlier.operand(3);
    }
    Instruction open = Instruction.behind(object, Op.OPEN);
    if (open != null && open.operand(1) == key && open.operands().size() > 2) {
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
    return set.closes() && Instruction.behind(set.operand(2), Op.SET) != null;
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
