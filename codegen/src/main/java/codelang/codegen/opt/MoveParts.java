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
import codelang.codegen.opt.PartLiveness.Fate;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * When a part is about to be updated and its container will never be asked for it again, the
 * container lets go of it first, so that the update can be in place: {@code lines = s.lines},
 * {@code lines[i] = x}, {@code s + { lines = lines }} copies nothing.
 *
 * <p>A failure would need the container whole if that is a shared variable. So an update may be
 * split into its check, which stays, and its work, which waits until nothing else can fail.
 *
 * <pre>
 * %2 = field s%0, "log"             %2 = field s%0, "log"
 * %3 = push %2, x%1            =>   %5 = forget s%0, "log"
 * %4 = set s%0, "log", %3           %4 = set %5, "log", (push %2, x%1)
 * </pre>
 */
public final class MoveParts {
  private static final int LONGEST_CHAIN = 3;

  /** For each update that can fail and can wait, the operation that only fails. */
  private static final Map<Op, Op> CHECKS =
      Map.of(
          Op.ADD,
          Op.CHECK_ADD,
          Op.PUSH,
          Op.CHECK_ADD,
          Op.SET,
          Op.CHECK_SET,
          Op.SPLICE,
          Op.CHECK_SPLICE);

  private final FunctionContext context;
  private final Cfg cfg;
  private final Uses uses;

  /** For a container and a key, the blocks that forget that part already. */
  private final Map<List<Value>, List<Block>> freed = new HashMap<>();

  /** The containers that have lost a part. A use of one must not be moved past that. */
  private final Set<Value> emptied = new HashSet<>();

  private boolean changed;

  private record Candidate(Block block, Instruction update, Value operand) {}

  private MoveParts(FunctionContext context) {
    this.context = context;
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
    candidates.forEach(each -> pass.free(each.block(), each.update(), each.operand()));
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

  private void free(Block block, Instruction update, Value value) {
    if (!block.instructions().contains(update)) {
      return; // It has been postponed.
    }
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
    var later = new PartLiveness(uses, container, key, null);
    Fate fate = later.from(block, update);
    // A call or a slice seldom changes its operand, and text is seldom appended to, unless it is
    // put back.
    boolean surelyUpdated = update.op().isUpdate() && type.likely() != Kinds.STRING;
    if (fate != Fate.REPLACES_THE_PART
        && ((fate != Fate.NEEDS_THE_PART && forgetWithin(block, update, container, key))
            || forgetAtStore(block, update, value, key))) {
      freedIn.add(block);
      changed = true;
    } else if (fate == Fate.REPLACES_THE_PART
        || (fate == Fate.READS_OTHER_PARTS && surelyUpdated)) {
      Instruction forget = Instruction.defining(container, Op.FORGET, null, container, key);
      block.addBefore(update, forget);
      emptied.add(container);
      freedIn.add(block);
      changed = true;
      free(block, forget, container);
    } else if (fate == Fate.UNUSED) {
      free(block, update, container);
    } else if (fate == Fate.NEEDS_THE_PART) {
      Uses.Use use = laterPlace(block, update, value);
      if (use != null && later.from(use.block(), use.instruction()) != Fate.NEEDS_THE_PART) {
        free(use.block(), postpone(block, update, use), value);
        changed = true;
      }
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
    emptied.addAll(List.of(container, outer));
    Register opened = cfg.function().newRegister();
    var open = new Instruction(Op.OPEN, null, read.operands(), List.of(opened, container));
    block.addBefore(update, open);
    block.addBefore(update, Instruction.defining(container, Op.FORGET, null, container, key));
    block.addBefore(
        update, Instruction.defining(outer, Op.SET, null, opened, read.operand(1), container));
    return true;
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
   * For the same, if the container is not to be touched until the part assignment has opened it.
   */
  private boolean forgetAtStore(Block block, Instruction update, Value part, Value key) {
    Uses.Use use = laterPlace(block, update, part);
    if (use == null
        || !use.is(Op.SET, 2)
        || use.instruction().hasExit()
        || !use.instruction().operand(1).equals(key)) {
      return false;
    }
    Instruction store = use.instruction();
    Register rest = cfg.function().newRegister();
    use.block()
        .addBefore(store, Instruction.defining(rest, Op.FORGET, null, store.operand(0), key));
    store.operands().set(0, rest);
    postpone(block, update, use);
    return true;
  }

  /**
   * The one use of an update of this value, if it comes later in the same loop and the update can
   * wait.
   */
  private Uses.@Nullable Use laterPlace(Block block, Instruction update, Value value) {
    if (update.operand(0) != value
        || update.results().isEmpty()
        || !canWait(update)
        || !Collections.disjoint(emptied, update.operands())) {
      return null;
    }
    List<Uses.Use> all = uses.of(update.result());
    Uses.Use use = all.size() == 1 ? all.get(0) : null;
    boolean isThere =
        use != null && use.edge() == null && use.block().instructions().contains(use.instruction());
    return isThere
            && context.loops().stream()
                .allMatch(
                    loop ->
                        loop.contains(block) || !loop.contains(Objects.requireNonNull(use).block()))
        ? use
        : null;
  }

  private static boolean canWait(Instruction update) {
    return CHECKS.containsKey(update.op())
        || (!update.hasExit() && (update.op() == Op.SLICE || update.op() == Op.DELETE));
  }

  /** Leaves only an update's check, and gives the instruction that does its work before a use. */
  private static Instruction postpone(Block block, Instruction update, Uses.Use use) {
    Op op = update.op();
    Instruction work =
        new Instruction(op, null, update.operands(), update.results()).at(update.site());
    use.block().addBefore(use.instruction(), work);
    if (!update.hasExit()) {
      block.instructions().remove(update);
      return work;
    }
    List<Value> checked =
        op == Op.SPLICE
            ? update.operands()
            : List.of(update.operand(0), op == Op.PUSH ? Constant.NULL : update.operand(1));
    update.results().clear();
    update.become(Objects.requireNonNull(CHECKS.get(op)), null, checked);
    return work;
  }
}
