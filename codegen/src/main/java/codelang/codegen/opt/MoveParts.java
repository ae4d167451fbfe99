package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.opt.PartLiveness.Fate;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * When a part is about to be updated and its container will never be asked for it again, the
 * container lets go of it first, so that the update can be in place: {@code lines = s.lines},
 * {@code lines[i] = x}, {@code s + { lines = lines }} copies nothing.
 *
 * <pre>
 * %2 = field s%0, "log"             %2 = field s%0, "log"
 * %3 = push %2, x%1            =>   %5 = forget s%0, "log"
 * %4 = set s%0, "log", %3           %4 = set %5, "log", (push %2, x%1)
 * </pre>
 */
public final class MoveParts {

  private final Holders holders;
  private final Cfg cfg;
  private final Uses uses;

  /** For a container and a key, the blocks that forget that part already. */
  private final Map<List<Value>, List<Block>> freed = new HashMap<>();

  private boolean changed;

  private record Candidate(Block block, Instruction update, Value operand) {}

  private MoveParts(FunctionContext context) {
    holders = new Holders(context);
    cfg = context.cfg();
    uses = context.uses();
  }

  public static void run(FunctionContext context) {
    Function function = context.function();
    var pass = new MoveParts(context);
    // Registers keep their first definitions until the end, and what is added is not visited.
    var candidates = new ArrayList<Candidate>();
    for (Block block : function.blocks()) {
      for (Instruction instruction : block.instructions()) {
        for (int i = 0; i < pass.changedOperands(instruction) && !block.isCold(); i++) {
          candidates.add(new Candidate(block, instruction, instruction.operand(i)));
        }
      }
    }
    candidates.forEach(
        each -> pass.free(each.block(), each.update(), each.operand(), new HashSet<>()));
    if (pass.changed) {
      context.instructionsChanged();
      Ssa.run(context);
    }
  }

  /** How many of its first operands an instruction might change in place. */
  private int changedOperands(Instruction instruction) {
    Op op = instruction.op();
    if (op == Op.CALL) {
      return instruction.operands().size();
    }
    return op.isUpdate() || (op == Op.SLICE && !uses.of(instruction.result()).isEmpty()) ? 1 : 0;
  }

  /** {@code seen} ends the search: in a walk down a chain, a value comes from a part of itself. */
  private void free(Block block, Instruction update, Value value, Set<Value> seen) {
    if (!seen.add(value)) {
      return;
    }
    Type type = value.type();
    Instruction read =
        type.mayBe(Kinds.COUNTED) && type.likely() != Kinds.NUMBER
            ? holders.readOf(value, block, 0)
            : null;
    if (read == null || !(read.operand(0) instanceof Register container)) {
      return;
    }
    Value key = read.operand(1);
    List<Block> freedIn = freed.computeIfAbsent(List.of(container, key), pair -> new ArrayList<>());
    if (freedIn.stream().anyMatch(earlier -> cfg.dominates(earlier, block))) {
      return;
    }
    Fate fate = new PartLiveness(uses, container, key, null).from(block, update);
    // A call or a slice seldom changes its operand, and text is seldom appended to, unless it is
    // put back.
    boolean surelyUpdated = update.op().isUpdate() && type.likely() != Kinds.STRING;
    if (fate != Fate.REPLACES_THE_PART
        && fate != Fate.NEEDS_THE_PART
        && forgetWithin(block, update, container, key)) {
      freedIn.add(block);
      changed = true;
    } else if (fate == Fate.REPLACES_THE_PART
        || (fate == Fate.READS_OTHER_PARTS && surelyUpdated)) {
      Instruction forget = Instruction.defining(container, Op.FORGET, null, container, key);
      block.addBefore(update, forget);

      freedIn.add(block);
      changed = true;
      free(block, forget, container, new HashSet<>());
    } else if (fate == Fate.UNUSED) {
      free(block, update, container, seen);
    }
  }

  /**
   * For {@code x = a.b[k]} and later {@code a.b[k] = y}: takes the container out of its own, to let
   * it forget the part, and puts it back. Says whether it did.
   */
  private boolean forgetWithin(Block block, Instruction update, Register container, Value key) {
    Instruction read = container.definition();
    if (read == null
        || (read.op() != Op.FIELD && read.op() != Op.INDEX)
        || !(read.operand(0) instanceof Register outer)
        || outer.type().mayBe(Kinds.STRING)
        || new PartLiveness(uses, outer, read.operand(1), key).from(block, update)
            != Fate.REPLACES_THE_PART) {
      return false;
    }

    Register opened = cfg.function().newRegister();
    var open = new Instruction(Op.OPEN, null, read.operands(), List.of(opened, container));
    block.addBefore(update, open);
    block.addBefore(update, Instruction.defining(container, Op.FORGET, null, container, key));
    block.addBefore(
        update, Instruction.defining(outer, Op.SET, null, opened, read.operand(1), container));
    return true;
  }
}
