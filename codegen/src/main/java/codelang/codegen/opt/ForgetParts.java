package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.opt.LaterUses.Fate;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * When a part is about to be updated and its container will never be asked for it again, the
 * container lets go of it first, so that the update can be in place: {@code lines = s.lines},
 * {@code lines[i] = x}, {@code s + { lines = lines }} copies nothing.
 *
 * <p>A failure would need the container whole if that is a shared variable. So an update may be
 * split into its check, which stays, and its work, which waits until nothing else can fail.
 */
public final class ForgetParts {
  private static final int LONGEST_CHAIN = 3;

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
        for (int i = 0; i < pass.changedOperands(instruction) && !block.isCold(); i++) {
          pass.free(block, instruction, instruction.operand(i));
        }
      }
    }
    Ssa.run(function);
  }

  /** How many of its first operands an instruction might change in place. */
  private int changedOperands(Instruction instruction) {
    Op op = instruction.op();
    if (op == Op.CALL) {
      return instruction.operands().size();
    }
    return op.isUpdate() || (op == Op.SLICE && !uses.of(instruction.result()).isEmpty()) ? 1 : 0;
  }

  private void free(Block block, Instruction update, Value value) {
    Type type = value.type();
    Instruction read =
        type.mayBe(Kinds.COUNTED) && type.likely() != Kinds.NUMBER ? readOf(value, block, 0) : null;
    if (read == null || !(read.operand(0) instanceof Register container)) {
      return;
    }
    Value key = read.operand(1);
    List<Block> freedIn = freed.computeIfAbsent(List.of(container, key), pair -> new ArrayList<>());
    if (freedIn.stream().anyMatch(earlier -> cfg.dominates(earlier, block))) {
      return;
    }
    var later = new LaterUses(uses, container, key);
    Fate fate = later.from(block, update);
    // A call or a slice seldom changes its operand, and text is seldom appended to, unless it is
    // put back.
    boolean surelyUpdated = update.op().isUpdate() && type.likely() != Kinds.STRING;
    if (fate == Fate.REPLACES_THE_PART || (fate == Fate.READS_OTHER_PARTS && surelyUpdated)) {
      Instruction forget = Instruction.defining(container, Op.FORGET, null, container, key);
      block.addBefore(update, forget);
      freedIn.add(block);
      free(block, forget, container);
    } else if (fate == Fate.UNUSED) {
      free(block, update, container);
    } else if (fate == Fate.NEEDS_THE_PART && value == update.operand(0)) {
      postpone(block, update, later);
    }
  }

  /** The read that a value comes from, at least when that finds something, as with a default. */
  private @Nullable Instruction readOf(Value value, Block place, int depth) {
    if (!(value instanceof Register register) || depth > LONGEST_CHAIN) {
      return null;
    }
    Instruction definition = register.definition();
    if (definition != null) {
      boolean reads = definition.op() == Op.FIELD || definition.op() == Op.INDEX;
      boolean precedes =
          depth == 0 || (register.block() != place && cfg.dominates(register.block(), place));
      return reads && precedes ? definition : null;
    }
    return cfg.arguments(register).stream()
        .map(argument -> readOf(argument, place, depth + 1))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /**
   * Leaves an update's check, and does the update just before its one use, if that frees the part.
   */
  private void postpone(Block block, Instruction update, LaterUses later) {
    List<Uses.Use> all = update.results().size() == 1 ? uses.of(update.result()) : List.of();
    Op op = update.op();
    if ((op != Op.ADD && op != Op.PUSH && op != Op.SET) || all.size() != 1) {
      return;
    }
    Uses.Use use = all.get(0);
    if (use.block() == block
        || !cfg.leadsTo(block, use.block())
        || later.from(use.block(), use.instruction()) == Fate.NEEDS_THE_PART) {
      return;
    }
    Instruction work =
        new Instruction(op, null, update.operands(), update.results()).at(update.site());
    use.block().addBefore(use.instruction(), work);
    use.block().claim();
    update.results().clear();
    update.become(
        op == Op.SET ? Op.CHECK_SET : Op.CHECK_ADD,
        null,
        List.of(update.operand(0), op == Op.PUSH ? Constant.NULL : update.operand(1)));
    free(use.block(), work, work.operand(0));
  }
}
