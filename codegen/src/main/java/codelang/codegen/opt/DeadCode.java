package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * Removes copies, parameters that always get the same value, unused results and needless jumps.
 *
 * <pre>
 * %1 = copy x%0
 * %2 = not %1            =>    return x%0
 * return %1
 * </pre>
 */
public final class DeadCode {
  private final Function function;
  private final Value[] replacements;

  private boolean changed;

  private DeadCode(Function function) {
    this.function = function;
    replacements = new Value[function.registerCount()];
  }

  public static void run(FunctionContext context) {
    var pass = new DeadCode(context.function());
    Cfg cfg = context.cfg();
    pass.forwardCopies(cfg);
    pass.removeDeadCode(cfg);
    if (pass.mergeBlocks(cfg)) {
      context.keepingTypes(context::edgesChanged);
    } else if (pass.changed) {
      context.keepingTypes(context::instructionsChanged);
    }
  }

  private Value resolve(Value value) {
    if (!(value instanceof Register register) || replacements[register.id()] == null) {
      return value;
    }
    Value last = resolve(replacements[register.id()]);
    replacements[register.id()] = last;
    return last;
  }

  private void forwardCopies(Cfg cfg) {
    function.forEachInstruction(
        instruction -> {
          if (instruction.op() == Op.COPY) {
            replacements[instruction.result().id()] = instruction.operand(0);
            changed = true;
            if (instruction.operand(0) instanceof Register source) {
              source.nameAfter(instruction.result());
            }
          }
        });
    for (boolean again = true; again; changed |= again) {
      again = false;
      for (Block block : function.blocks().subList(1, function.blocks().size())) {
        for (int i = 0; i < block.parameters().size(); i++) {
          again |= forwardParameter(cfg, block, i);
        }
      }
    }
    if (changed) {
      UnaryOperator<Value> resolver = this::resolve;
      function.forEachInstruction(instruction -> instruction.replaceUses(resolver));
    }
  }

  private boolean forwardParameter(Cfg cfg, Block block, int index) {
    Register parameter = block.parameters().get(index);
    if (replacements[parameter.id()] != null) {
      return false;
    }
    Value only = null;
    for (Cfg.Arrival arrival : cfg.arrivals(block)) {
      Value argument = resolve(arrival.edge().arguments().get(index));
      if (argument != parameter) {
        if (only != null && !only.equals(argument)) {
          return false;
        }
        only = argument;
      }
    }
    replacements[parameter.id()] = Objects.requireNonNull(only);
    return true;
  }

  private void removeDeadCode(Cfg cfg) {
    BitSet live = liveRegisters(cfg);

    for (Block block : function.blocks()) {
      List<Register> parameters = block == function.entry() ? List.of() : block.parameters();
      for (int i = parameters.size() - 1; i >= 0; i--) {
        if (!live.get(parameters.get(i).id())) {
          parameters.remove(i);
          changed = true;
          for (Cfg.Arrival arrival : cfg.arrivals(block)) {
            arrival.edge().arguments().remove(i);
          }
        }
      }
    }
    for (Block block : function.blocks()) {

      changed |= block.instructions().removeIf(instruction -> isDead(instruction, live));
    }
  }

  private BitSet liveRegisters(Cfg cfg) {
    var live = new BitSet(function.registerCount());
    var pending = new ArrayDeque<Register>();
    function.forEachInstruction(
        instruction -> {
          if (isEssential(instruction)) {
            mark(instruction.operands(), live, pending);
          }
        });
    while (!pending.isEmpty()) {
      Register register = pending.pop();
      Instruction definition = register.definition();
      mark(definition != null ? definition.operands() : cfg.arguments(register), live, pending);
    }
    return live;
  }

  private static void mark(List<Value> values, BitSet live, Deque<Register> pending) {
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) instanceof Register register && !live.get(register.id())) {
        live.set(register.id());
        pending.push(register);
      }
    }
  }

  /** A guess stays even if its result is unused: checks may have been removed on its strength. */
  private static boolean isEssential(Instruction instruction) {
    return instruction.op().hasEffect() || instruction.hasExit();
  }

  private static boolean isDead(Instruction instruction, BitSet live) {
    for (Register result : instruction.results()) {
      if (live.get(result.id())) {
        return false;
      }
    }
    return !isEssential(instruction);
  }

  /** Says whether it merged any. */
  private boolean mergeBlocks(Cfg cfg) {
    var absorbed = new HashSet<Block>();
    for (Block block : function.blocks()) {
      if (absorbed.contains(block)) {
        continue;
      }
      while (block.last().op() == Op.JUMP) {
        Block next = block.last().next().target();
        boolean wouldChill =
            next.isCold()
                && !block.isCold()
                && (block.instructions().size() > 1 || block == function.entry());
        if (cfg.onlyArrival(next) == null || wouldChill) {
          break;
        }
        block.instructions().remove(block.instructions().size() - 1);
        block.instructions().addAll(next.instructions());
        block.setCold(block.isCold() || next.isCold());
        absorbed.add(next);
      }
    }
    return !absorbed.isEmpty();
  }
}
