package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/**
 * Liveness for each field. When a part is about to be updated and its container will never be asked
 * for it again, the container lets go of it first, so that the update can be in place: {@code lines
 * = s.lines}, {@code lines[i] = x}, {@code s + { lines = lines }} copies nothing.
 */
public final class ForgetParts {
  /** The search for later uses gives up after this many blocks. */
  private static final int LONGEST_SEARCH = 1000;

  private enum Later {
    UNUSED,
    READS_OTHER_PARTS,
    REPLACES_THE_PART,
    NEEDS_THE_PART
  }

  private final Cfg cfg;
  private final Uses uses;

  /** For a container and a key, the blocks that forget that part already. */
  private final Map<List<Value>, List<Block>> freed = new HashMap<>();

  private ForgetParts(Function function) {
    cfg = new Cfg(function);
    uses = new Uses(function);
  }

  public static void run(Function function) {
    var pass = new ForgetParts(function);
    for (Block block : function.blocks()) {
      for (Instruction instruction : List.copyOf(block.instructions())) {
        Op op = instruction.op();
        int count =
            op == Op.CALL
                ? instruction.operands().size()
                : op.isUpdate() || (op == Op.SLICE && !pass.uses.of(instruction.result()).isEmpty())
                    ? 1
                    : 0;
        for (int i = 0; i < count && !block.isCold(); i++) {
          pass.free(block, instruction, instruction.operand(i));
        }
      }
    }
    Ssa.run(function);
  }

  private void free(Block block, Instruction update, Value value) {
    Instruction read = value instanceof Register part ? part.definition() : null;
    Type type = value.type();
    if (read == null
        || (read.op() != Op.FIELD && read.op() != Op.INDEX)
        || !(read.operand(0) instanceof Register container)
        || !type.mayBe(Kinds.COUNTED)
        || type.likely() == Kinds.NUMBER) {
      return;
    }
    Value key = read.operand(1);
    List<Block> freedIn = freed.computeIfAbsent(List.of(container, key), pair -> new ArrayList<>());
    if (freedIn.stream().anyMatch(earlier -> cfg.dominates(earlier, block))) {
      return;
    }
    Later later = laterUses(block, update, container, key);
    // A call or a slice seldom changes its operand, and text is seldom appended to, unless it is
    // put back.
    boolean surelyUpdated = update.op().isUpdate() && type.likely() != Kinds.STRING;
    if (later == Later.REPLACES_THE_PART || (later == Later.READS_OTHER_PARTS && surelyUpdated)) {
      Instruction forget = Instruction.defining(container, Op.FORGET, null, container, key);
      block.addBefore(update, forget);
      freedIn.add(block);
      free(block, forget, container);
    } else if (later == Later.UNUSED) {
      free(block, update, container);
    }
  }

  private Later laterUses(Block start, Instruction update, Register container, Value key) {
    Later worst = Later.UNUSED;
    var seen = new HashSet<Block>();
    var pending = new ArrayDeque<List<Instruction>>();
    pending.add(
        start
            .instructions()
            .subList(start.instructions().indexOf(update), start.instructions().size()));
    while (!pending.isEmpty()) {
      for (Instruction instruction : pending.pop()) {
        Later use =
            instruction == update && update.op() == Op.FORGET
                ? Later.UNUSED
                : use(instruction, container, key);
        worst = use.compareTo(worst) > 0 ? use : worst;
        if (worst == Later.NEEDS_THE_PART || seen.size() > LONGEST_SEARCH) {
          return Later.NEEDS_THE_PART;
        }
        for (Edge edge : instruction.edges()) {
          // Past its definition, the register is another value.
          if (edge.target() != container.block() && seen.add(edge.target())) {
            pending.add(edge.target().instructions());
          }
        }
      }
    }
    return worst;
  }

  private Later use(Instruction user, Register container, Value key) {
    for (Edge edge : user.edges()) {
      if (edge.arguments().contains(container)) {
        return Later.NEEDS_THE_PART;
      }
    }
    int last = user.operands().lastIndexOf(container);
    if (last != 0) {
      return last < 0 ? Later.UNUSED : Later.NEEDS_THE_PART;
    }
    return switch (user.op()) {
      case FIELD ->
          key instanceof Constant && !key.equals(user.operand(1))
              ? Later.READS_OTHER_PARTS
              : Later.NEEDS_THE_PART;
      case LENGTH, IS_KIND, CHECK_ADD, FORGET -> Later.READS_OTHER_PARTS;
      case SET, ADD -> replaces(user, key) ? Later.REPLACES_THE_PART : Later.NEEDS_THE_PART;
      default -> Later.NEEDS_THE_PART;
    };
  }

  /** A merge may have become a chain of sets, any of which can be the one. */
  private boolean replaces(Instruction update, Value key) {
    if (update.op() == Op.SET) {
      List<Uses.Use> next = uses.of(update.result());
      return key.equals(update.operand(1))
          || (!update.hasExit()
              && next.size() == 1
              && next.get(0).is(Op.SET, 0)
              && replaces(next.get(0).instruction(), key));
    }
    Shape merged = update.type(1).onlyShape();
    return merged != null
        && key instanceof Constant.Text name
        && merged.slot(name.value()) >= 0
        && !update.type(0).mayBe(Kinds.ARRAY);
  }
}
