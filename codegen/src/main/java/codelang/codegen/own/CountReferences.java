package codelang.codegen.own;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Liveness;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Tier;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.pass.Workers;
import codelang.codegen.type.Kinds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Inserts retains and releases by liveness. An owner's last use moves its reference if that use
 * consumes; otherwise the reference is released right there, or on the edge where it dies.
 *
 * <pre>
 * %1 = join "a", x%0                 %1 = join "a", x%0
 * %2 = make_array %1, %1        =>   retain %1
 * return 0                           %2 = make_array %1, %1
 *                                    release %2
 * </pre>
 */
public final class CountReferences {
  /** An edge that releases more than this many values shares the code for it. */
  private static final int MOST_OWN_RELEASES = 3;

  private final Function function;
  private final Owners owners;
  private final Liveness liveness;
  private final boolean failureIsFatal;

  /** For an edge and a value, the block that releases the value and then takes that edge. */
  private final Map<List<Object>, Block> cleanups = new HashMap<>();

  private CountReferences(FunctionContext context) {
    function = context.function();
    Program program = context.program().ir();
    Cfg cfg = context.cfg();
    owners = new Owners(cfg, context.program().callGraph(), program.packings());
    liveness = new Liveness(cfg, (user, used) -> owners.of(used));
    failureIsFatal = !program.isLibrary() && function.role() == Function.Role.TOP_LEVEL;
  }

  public static void run(ProgramContext program) {
    program.callsChanged();
    List<FunctionContext> functions = program.functions(Tier.COLD);
    Workers.forEach(functions, Cuts::run);
    Parameters.infer(program);
    Workers.forEach(
        functions,
        context -> {
          var pass = new CountReferences(context);
          List.copyOf(context.function().blocks()).forEach(pass::count);
          context.edgesChanged();
        });
  }

  /** What giving some values away takes: a reference moved from its owner, or a new one. */
  private final class Handover {
    final Set<Register> moved = new HashSet<>();
    final List<Value> retains = new ArrayList<>();

    void give(Value value, Collection<Register> stillNeeded) {
      Register owner = owners.of(value);
      if (owner != null && owners.owns(value) && !stillNeeded.contains(owner) && moved.add(owner)) {
        return;
      }
      if (value.type().mayBe(Kinds.COUNTED) && !(value instanceof Constant.Text)) {
        retains.add(value);
      }
    }
  }

  private void count(Block block) {
    Set<Register> live = sorted();
    block.edges().forEach(edge -> live.addAll(neededOn(edge)));
    var reversed = new ArrayList<Instruction>();
    for (int i = block.instructions().size() - 1; i >= 0; i--) {
      count(block, block.instructions().get(i), live, reversed);
    }
    for (Register parameter : block.parameters()) {
      if (owners.owns(parameter) && !live.contains(parameter)) {
        reversed.add(release(parameter));
      }
    }
    Collections.reverse(reversed);
    block.instructions().clear();
    block.instructions().addAll(reversed);
  }

  /** Takes {@code live} from after the instruction to before it. */
  private void count(
      Block block, Instruction instruction, Set<Register> live, List<Instruction> reversed) {
    if (cutsSharedText(instruction, live)) {
      instruction.setOp(Op.SLICE);
    }
    Set<Register> borrowed = sorted();
    Set<Register> touched = sorted();
    for (int i = 0; i < instruction.operands().size(); i++) {
      addOwner(touched, instruction.operand(i));
      // A test on the way may have shown that this use needs no reference.
      if (!Consumption.consumes(instruction, i) && instruction.type(i).mayBe(Kinds.COUNTED)) {
        addOwner(borrowed, instruction.operand(i));
      }
    }
    var handover = new Handover();
    for (int i = 0; i < instruction.operands().size(); i++) {
      if (Consumption.consumes(instruction, i)) {
        Register owner = owners.of(instruction.operand(i));
        boolean lent = owner != null && borrowed.contains(owner);
        Set<Register> afterwards =
            Consumption.sparesOnExit(instruction) ? neededOn(instruction.next()) : live;
        handover.give(instruction.operand(i), lent ? borrowed : afterwards);
      }
    }
    // An owner that only backed a consumed part goes first, which may leave that part unshared.
    var early = new ArrayList<Register>();
    for (Register owner : touched) {
      if (!live.contains(owner) && !borrowed.contains(owner) && !handover.moved.contains(owner)) {
        early.add(owner);
      }
    }
    if (instruction.edges().isEmpty()) {
      List<Instruction> after = settle(instruction, borrowed, live);
      Collections.reverse(after);
      reversed.addAll(after);
    } else {
      Set<Register> held = sorted();
      held.addAll(live);
      held.addAll(borrowed);
      instruction.results().forEach(held::remove);
      settleEdges(block, instruction, held, handover);
    }
    reversed.add(instruction);
    early.forEach(owner -> reversed.add(release(owner)));
    handover.retains.forEach(value -> reversed.add(retain(value)));
    instruction.results().forEach(live::remove);
    live.addAll(touched);
  }

  /** Text that something else goes on holding could not be cut in place. */
  private boolean cutsSharedText(Instruction instruction, Set<Register> live) {
    if (instruction.op() != Op.CUT
        || instruction.hasExit()
        || instruction.type(0).mayBe(Kinds.ARRAY)) {
      return false;
    }
    Register owner = owners.of(instruction.operand(0));
    return owner == null || live.contains(owner);
  }

  /** What follows a successful instruction: it keeps the results and owners that are needed. */
  private List<Instruction> settle(
      Instruction instruction, Set<Register> held, Set<Register> needed) {
    var actions = new ArrayList<Instruction>();
    for (Register result : instruction.results()) {
      if (owners.isRetained(result)) {
        if (needed.contains(result)) {
          actions.add(retain(result));
        }
      } else if (owners.of(result) == result && !needed.contains(result)) {
        actions.add(release(result));
      }
    }
    for (Register owner : held) {
      if (!needed.contains(owner)) {
        actions.add(release(owner));
      }
    }
    return actions;
  }

  private void settleEdges(Block block, Instruction last, Set<Register> held, Handover handover) {
    for (Edge edge : last.edges()) {
      Set<Register> needed = neededOn(edge);
      Set<Register> available = sorted();
      available.addAll(held);
      var actions = new ArrayList<Instruction>();
      if (last.hasExit() && edge == last.exit() && Consumption.sparesOnExit(last)) {
        available.addAll(handover.moved);
        handover.retains.forEach(value -> actions.add(release(value)));
      } else {
        available.removeAll(handover.moved);
        if (last.hasExit() && edge == last.next()) {
          actions.addAll(settle(last, Set.of(), needed));
        }
      }
      List<Register> surviving = liveness.in(edge.target());
      var arguments = new Handover();
      for (int i = 0; i < edge.arguments().size(); i++) {
        if (owners.owns(edge.target().parameters().get(i))) {
          arguments.give(edge.arguments().get(i), surviving);
        }
      }
      arguments.retains.forEach(value -> actions.add(retain(value)));
      surviving.forEach(available::remove);
      available.removeAll(arguments.moved);
      perform(block, edge, actions, available);
    }
  }

  /** Puts actions, and then the release of dead owners, on an edge. */
  private void perform(Block from, Edge edge, List<Instruction> actions, Set<Register> dead) {
    Block target = edge.target();
    boolean leaves =
        target.isCold() && target.last().op() == Op.ESCAPE && edge.arguments().isEmpty();
    if (leaves && failureIsFatal) {
      return;
    }
    boolean isSuccess = from.last().hasExit() && edge == from.last().next();
    if (!isSuccess && target.isCold() && (leaves || dead.size() > MOST_OWN_RELEASES)) {
      dead.forEach(owner -> edge.redirect(cleanup(edge, owner)));
    } else {
      dead.forEach(owner -> actions.add(release(owner)));
    }
    if (!actions.isEmpty()) {
      function.splitEdge(from, edge).instructions().addAll(0, actions);
    }
  }

  /**
   * Edges into cold code share a ladder of releases, which keeps a long function's exits linear in
   * size.
   */
  private Block cleanup(Edge then, Register owner) {
    return cleanups.computeIfAbsent(
        List.of(then.target(), List.copyOf(then.arguments()), owner),
        key -> {
          Block block = function.newBlock(true);
          block.add(release(owner));
          block.add(Instruction.jump(then.copy()));
          return block;
        });
  }

  private Set<Register> neededOn(Edge edge) {
    Set<Register> needed = new HashSet<>(liveness.in(edge.target()));
    edge.arguments().forEach(argument -> addOwner(needed, argument));
    return needed;
  }

  private void addOwner(Set<Register> set, Value value) {
    Register owner = owners.of(value);
    if (owner != null) {
      set.add(owner);
    }
  }

  private static Set<Register> sorted() {
    return new TreeSet<>((a, b) -> a.id() - b.id());
  }

  private static Instruction retain(Value value) {
    return Instruction.of(Op.RETAIN, null, value);
  }

  private static Instruction release(Value value) {
    return Instruction.of(Op.RELEASE, null, value);
  }
}
