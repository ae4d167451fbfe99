package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.opt.PartLiveness.Fate;
import codelang.codegen.opt.PartLiveness.Link;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
  private static final int DEEPEST = 8;
  private static final int MOST_UPDATES_BETWEEN = 32;

  private final Holders holders;
  private final Cfg cfg;
  private final Uses uses;

  /** For each part, the blocks that forget it already. */
  private final Map<Link, List<Block>> freed = new HashMap<>();

  private record Candidate(Block block, Instruction update, Value operand) {}

  private MoveParts(FunctionContext context) {
    holders = new Holders(context);
    cfg = context.cfg();
    uses = context.uses();
  }

  public static void run(FunctionContext context) {
    if (new MoveParts(context).checkFirst()) {
      context.instructionsChanged();
    }
    var pass = new MoveParts(context);
    // Registers keep their first definitions until the end, and what is added is not visited.
    pass.candidates().forEach(each -> pass.free(each.block(), each.update(), each.operand()));
    if (!pass.freed.isEmpty()) {
      renameVersions(context);
    }
    if (LoopEntries.letGoWhereOpened(context)) {
      renameVersions(context);
    }
  }

  private static void renameVersions(FunctionContext context) {
    context.instructionsChanged();
    Ssa.run(context);
  }

  private List<Candidate> candidates() {
    var candidates = new ArrayList<Candidate>();
    for (Block block : cfg.function().blocks()) {
      for (Instruction instruction : block.instructions()) {
        for (int i = 0; i < changedOperands(instruction) && !block.isCold(); i++) {
          candidates.add(new Candidate(block, instruction, instruction.operand(i)));
        }
      }
    }
    return candidates;
  }

  /** Checks an update first where only its own failure needs the old value. Says whether any. */
  private boolean checkFirst() {
    List<Candidate> hindered = candidates().stream().filter(this::isHinderedByItsExit).toList();
    for (Candidate each : hindered) {
      Block next = each.update().next().target();
      next.instructions().add(0, SinkUpdates.detach(each.update(), each.block()));
    }
    return !hindered.isEmpty();
  }

  private boolean isHinderedByItsExit(Candidate each) {
    Instruction update = each.update();
    if (!update.hasExit() || !SinkUpdates.canWait(update)) {
      return false;
    }
    Block next = update.next().target();
    return pathToForget(next, next.instructions().get(0), each.operand(), false, new HashSet<>())
            != null
        && pathToForget(each.block(), update, each.operand(), false, new HashSet<>()) == null;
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
    List<Link> path = pathToForget(block, update, value, update.op().isUpdate(), new HashSet<>());
    if (path != null) {
      forget(path, block, update);
    }
  }

  /**
   * The links to the part that is to be forgotten before an instruction, for a value's sake; or
   * null.
   *
   * @param seen ends the search: in a walk down a chain, a value comes from a part of itself
   */
  private @Nullable List<Link> pathToForget(
      Block block, Instruction update, Value value, boolean isUpdated, Set<Value> seen) {
    if (!seen.add(value)) {
      return null;
    }
    Type type = value.type();
    Link link =
        type.mayBe(Kinds.COUNTED) && type.likely() != Kinds.NUMBER
            ? linkOf(value, holders.readOf(value, block, 0), block, update)
            : null;
    if (link == null
        || freed.getOrDefault(link, List.of()).stream()
            .anyMatch(earlier -> cfg.dominates(earlier, block))) {
      return null;
    }
    Fate fate = new PartLiveness(uses, List.of(link)).from(block, update);
    // A call or a slice seldom changes its operand, and text is seldom appended to, unless it is
    // put back.
    boolean surelyUpdated = isUpdated && type.likely() != Kinds.STRING;
    List<Link> path =
        fate == Fate.UNUSED || fate == Fate.READS_OTHER_PARTS
            ? pathToReplacement(link, block, update)
            : null;
    if (path != null) {
      return path;
    } else if (fate == Fate.REPLACES_THE_PART
        || (fate == Fate.READS_OTHER_PARTS && surelyUpdated)) {
      return List.of(link);
    }
    return fate == Fate.UNUSED
        ? pathToForget(block, update, link.container(), isUpdated, seen)
        : null;
  }

  /** The place that a value was read from or else, before the update, stored in. */
  private @Nullable Link linkOf(
      Value value, @Nullable Instruction read, Block block, Instruction update) {
    if (read != null && (read.op() == Op.FIELD || read.op() == Op.INDEX)) {
      return read.operand(0) instanceof Register container
          ? latest(container, read.operand(1), block, update)
          : null;
    }
    for (Uses.Use use :
        value instanceof Register register ? uses.of(register) : List.<Uses.Use>of()) {
      Instruction set = use.instruction();
      if (use.is(Op.SET, 2) && precedes(use, block, update)) {
        return latest(set.result(), set.operand(1), block, update);
      }
    }
    return null;
  }

  /** Follows a container through the updates of its other fields. */
  private Link latest(Register container, Value key, Block block, Instruction update) {
    Register version = container;
    for (int steps = 0; steps < MOST_UPDATES_BETWEEN; steps++) {
      Optional<Uses.Use> next =
          uses.of(version).stream()
              .filter(
                  use ->
                      (use.is(Op.SET, 0) || use.is(Op.OPEN, 0))
                          && Aliases.isOtherField(use.instruction(), key)
                          && precedes(use, block, update))
              .findFirst();
      if (next.isEmpty()) {
        break;
      }
      version = next.get().instruction().result();
    }
    return new Link(version, key);
  }

  /** Whether an instruction has succeeded on every way to another. */
  private boolean precedes(Uses.Use earlier, Block block, Instruction later) {
    Instruction first = earlier.instruction();
    if (first.hasExit() || earlier.block() != block) {
      return cfg.dominates(first.hasExit() ? first.next().target() : earlier.block(), block);
    }
    return block.instructions().indexOf(first) < block.instructions().indexOf(later);
  }

  /**
   * For {@code x = a.b[k].c} and later {@code a.b[k].c = y}: the links from {@code a} down to the
   * part; otherwise null.
   */
  private @Nullable List<Link> pathToReplacement(Link last, Block block, Instruction update) {
    var path = new ArrayList<>(List.of(last));
    while (path.size() < DEEPEST) {
      Register inner = path.get(0).container();
      Link outer = linkOf(inner, inner.definition(), block, update);
      if (outer == null || outer.container().type().mayBe(Kinds.STRING)) {
        return null;
      }
      path.add(0, outer);
      Fate fate = new PartLiveness(uses, path).from(block, update);
      if (fate == Fate.REPLACES_THE_PART || fate == Fate.NEEDS_THE_PART) {
        return fate == Fate.REPLACES_THE_PART ? path : null;
      }
    }
    return null;
  }

  /**
   * Takes each container out of the one before, has the last forget its part, and puts them back.
   */
  private void forget(List<Link> path, Block block, Instruction update) {
    Link last = path.get(path.size() - 1);
    var steps =
        new ArrayDeque<>(
            List.of(
                Instruction.defining(
                    last.container(), Op.FORGET, null, last.container(), last.key())));
    for (int i = path.size() - 2; i >= 0; i--) {
      Link link = path.get(i);
      Register inner = path.get(i + 1).container();
      Register opened = cfg.function().newRegister();
      steps.addFirst(
          new Instruction(
              Op.OPEN, null, List.of(link.container(), link.key()), List.of(opened, inner)));
      steps.addLast(
          Instruction.defining(link.container(), Op.SET, null, opened, link.key(), inner));
    }
    steps.forEach(step -> block.addBefore(update, step));
    freed.computeIfAbsent(last, key -> new ArrayList<>()).add(block);
    if (path.size() == 1) {
      free(block, steps.getFirst(), last.container());
    }
  }
}
