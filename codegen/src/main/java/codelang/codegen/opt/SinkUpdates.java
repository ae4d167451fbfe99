package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Delays an update until nothing needs the old value, so that it can be in place. A shared variable
 * is needed for as long as a step may fail, and any other until the branch that assigns it. An
 * update that can fail leaves its check behind, and those that build on its result go with it.
 *
 * <pre>
 * %3 = set table%0, key%1, 1 -> b1 else b9        check_set table%0, key%1 -> b1 else b9
 * b1: branch ok%2 -> b2, b3(table%0)         =>   b1: branch ok%2 -> b2, b3(table%0)
 * b2: jump -> b3(%3)                              b2: %3 = set table%0, key%1, 1; jump -> b3(%3)
 * </pre>
 */
public final class SinkUpdates {
  private static final int LARGEST_GROUP = 24;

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
          Op.CHECK_SPLICE,
          Op.SPLICE_ELEMENT,
          Op.CHECK_SPLICE);

  /** The place just before an instruction. */
  private record Point(Block block, Instruction next) {}

  private final FunctionContext context;
  private final Cfg cfg;
  private final Holders holders;

  /** The instructions that wait together, in order, and the blocks that they are in. */
  private final Map<Instruction, Block> group = new LinkedHashMap<>();

  /** The reads of the group's results that earlier versions of those can answer. */
  private final Map<Instruction, Value> earlierReads = new HashMap<>();

  private SinkUpdates(FunctionContext context, Holders holders) {
    this.context = context;
    this.holders = holders;
    cfg = context.cfg();
  }

  public static void run(FunctionContext context) {
    var updates = new ArrayList<Instruction>();
    for (Block block : context.hotBlocks()) {
      block.instructions().stream().filter(SinkUpdates::isCandidate).forEach(updates::add);
    }
    var holders = new Holders(context);
    var moved = new HashSet<Instruction>();
    for (Instruction update : updates) {
      if (!moved.contains(update)) {
        new SinkUpdates(context, holders).sink(update, moved);
      }
    }
  }

  /** Text is left out: a long String that is still needed shares its bytes anyway. */
  private static boolean isCandidate(Instruction update) {
    return canWait(update)
        && update.op() != Op.MAKE_RECORD
        && update.operand(0) instanceof Register
        && update.type(0).mayBe(Kinds.CONTAINER)
        && (update.type(0).likely() == 0 || (update.type(0).likely() & Kinds.CONTAINER) != 0);
  }

  static boolean canWait(Instruction instruction) {
    Op op = instruction.op();
    return instruction.hasExit()
        ? CHECKS.containsKey(op)
        : op.isUpdate() || op == Op.SLICE || op == Op.MAKE_RECORD;
  }

  /** Takes in one user after another, until the next would be a good place for them all. */
  private void sink(Instruction update, Set<Instruction> moved) {
    var old = (Register) update.operand(0);
    Block origin = update.result().block();
    if (holders.letGo(old, origin, update, true)) {
      return;
    }
    group.put(update, origin);
    for (Point point = firstUse();
        point != null && isSameLoop(origin, point.block());
        point = firstUse()) {

      Register replaced = holders.replacedBy(old, point.block(), point.next());
      if (replaced != null && storesGroup(point.next())) {
        moved.addAll(group.keySet());
        moved.add(point.next());
        moveToStore(replaced, point);
        return;
      }
      if (holders.letGo(old, point.block(), point.next(), false)) {
        moved.addAll(group.keySet());
        moveTo(point);
        return;
      }
      if (!admit(point)) {
        return;
      }
    }
  }

  /** Says whether an instruction can go with the group, or do without it. */
  private boolean admit(Point point) {
    Instruction user = point.next();
    if (group.size() + earlierReads.size() > LARGEST_GROUP
        || user.operands().stream().noneMatch(this::isOfGroup)) {
      return false;
    }
    if (user.op() == Op.FIELD || user.op() == Op.REACH) {
      Value earlier = Aliases.beforeOtherKeys(user.operand(0), user.operand(1));
      earlierReads.put(user, earlier);
      return !isOfGroup(earlier) && !isOfGroup(user.operand(1)) && !leavesWithGroup(user);
    }
    group.put(user, point.block());
    return canWait(user)
        && !(user.hasExit()
            && (checked(user).stream().anyMatch(this::isOfGroup) || leavesWithGroup(user)));
  }

  /** Whether a store takes a result of the group, to a place that is none. */
  private boolean storesGroup(Instruction store) {
    List<Value> operands = store.operands();
    return isOfGroup(operands.get(operands.size() - 1))
        && operands.stream().filter(this::isOfGroup).count() == 1
        && !leavesWithGroup(store);
  }

  private boolean leavesWithGroup(Instruction user) {
    return user.hasExit() && user.exit().arguments().stream().anyMatch(this::isOfGroup);
  }

  private boolean isOfGroup(Value value) {
    return value instanceof Register register && group.containsKey(register.definition());
  }

  /** The last point that comes before every use of the group's results; null if there is none. */
  private @Nullable Point firstUse() {
    var users = new HashSet<Instruction>();
    Block common = null;
    for (Instruction member : group.keySet()) {
      for (Register result : member.results()) {
        for (Uses.Use use : context.uses().of(result)) {
          if (!isAdmitted(use.instruction())) {
            users.add(use.instruction());
            common = common == null ? use.block() : cfg.commonDominator(common, use.block());
          }
        }
      }
    }
    if (common == null || common.isCold() || !followsChecks(common)) {
      return null;
    }
    Instruction first =
        common.instructions().stream().filter(users::contains).findFirst().orElse(common.last());
    return isAdmitted(first) ? null : new Point(common, first);
  }

  private boolean isAdmitted(Instruction instruction) {
    return group.containsKey(instruction) || earlierReads.containsKey(instruction);
  }

  private boolean followsChecks(Block block) {
    return group.keySet().stream()
        .allMatch(member -> !member.hasExit() || cfg.dominates(member.next().target(), block));
  }

  private boolean isSameLoop(Block origin, Block later) {
    return context.loops().stream()
        .allMatch(loop -> loop.contains(origin) || !loop.contains(later));
  }

  private void moveTo(Point point) {
    earlierReads.forEach(
        (read, earlier) -> {
          read.operands().set(0, earlier);
          read.setOperandTypes(null);
        });
    group.forEach((member, block) -> point.block().addBefore(point.next(), detach(member, block)));
    context.instructionsChanged();
  }

  /** The store's check comes first, since its target is about to lose the old value. */
  private void moveToStore(Register old, Point store) {
    Point point = store;
    if (store.next().hasExit()) {
      point = new Point(store.next().next().target(), detach(store.next(), store.block()));
      point.block().instructions().add(0, point.next());
    }
    vacate(old, point.block(), point.next());
    moveTo(point);
    Ssa.run(context);
  }

  /** Leaves only an update's check, and gives the instruction that does its work. */
  static Instruction detach(Instruction update, Block block) {
    if (!update.hasExit()) {
      block.instructions().remove(update);
      return update;
    }
    Instruction work =
        new Instruction(update.op(), update.attribute(), update.operands(), update.results())
            .at(update.site());
    update.results().clear();
    update.become(Objects.requireNonNull(CHECKS.get(update.op())), null, checked(update));
    return work;
  }

  /** The operands of an update's check, to which one element is as good as another. */
  private static List<Value> checked(Instruction update) {
    var operands = new ArrayList<>(update.operands());
    if (update.op() == Op.PUSH || update.op() == Op.SPLICE_ELEMENT) {
      operands.set(operands.size() - 1, Constant.NULL);
    }
    return update.op() == Op.SET ? operands.subList(0, 2) : operands;
  }

  /**
   * Has the target of a store that cannot fail let go of what it holds, just before that. It may
   * give a register several definitions.
   */
  private void vacate(Register value, Block block, Instruction store) {
    Register rest = context.function().newRegister();
    if (store.op() == Op.STORE) {
      block.addBefore(store, Instruction.defining(rest, Op.TAKE, store.attribute()));
      store.setOp(Op.PUT);
      return;
    }
    Instruction read = Instruction.behind(value, Op.VALUE_AT);
    Register loops = read == null ? null : LoopEntries.ownVersion(context, read);
    if (loops != null) {
      List<Register> results = List.of(loops, context.function().newRegister());
      block.addBefore(
          store, new Instruction(Op.OPEN, null, List.of(loops, store.operand(1)), results));
    }
    block.addBefore(
        store, Instruction.defining(rest, Op.FORGET, null, store.operand(0), store.operand(1)));
    store.operands().set(0, rest);
  }
}
