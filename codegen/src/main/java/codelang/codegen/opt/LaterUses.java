package codelang.codegen.opt;

import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Shape;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;

/** What becomes of one part of a container from some point on: liveness for each field. */
final class LaterUses {
  /** The search gives up after this many blocks. */
  private static final int LONGEST_SEARCH = 1000;

  /** From the best for an update of the part to the worst. */
  enum Fate {
    UNUSED,
    READS_OTHER_PARTS,
    REPLACES_THE_PART,
    NEEDS_THE_PART
  }

  private final Uses uses;
  private final Register container;
  private final Value key;

  LaterUses(Uses uses, Register container, Value key) {
    this.uses = uses;
    this.container = container;
    this.key = key;
  }

  /** Counts the uses by {@code first} too. */
  Fate from(Block start, Instruction first) {
    Fate worst = Fate.UNUSED;
    var seen = new HashSet<Block>();
    var pending = new ArrayDeque<List<Instruction>>();
    pending.add(
        start
            .instructions()
            .subList(start.instructions().indexOf(first), start.instructions().size()));
    while (!pending.isEmpty()) {
      for (Instruction instruction : pending.pop()) {
        Fate use = instruction == first && first.op() == Op.FORGET ? Fate.UNUSED : use(instruction);
        worst = use.compareTo(worst) > 0 ? use : worst;
        if (worst == Fate.NEEDS_THE_PART || seen.size() > LONGEST_SEARCH) {
          return Fate.NEEDS_THE_PART;
        }
        for (Edge edge : edgesOf(instruction)) {
          // Past its definition, the register is another value.
          if (edge.target() != container.block() && seen.add(edge.target())) {
            pending.add(edge.target().instructions());
          }
        }
      }
    }
    return worst;
  }

  /** Setting the part fails only if there is no such part, and then none was forgotten. */
  private List<Edge> edgesOf(Instruction user) {
    boolean setsThePart =
        user.op() == Op.SET && user.operand(0) == container && key.equals(user.operand(1));
    return setsThePart && user.hasExit() ? List.of(user.next()) : user.edges();
  }

  private Fate use(Instruction user) {
    for (Edge edge : edgesOf(user)) {
      if (edge.arguments().contains(container)) {
        return Fate.NEEDS_THE_PART;
      }
    }
    int last = user.operands().lastIndexOf(container);
    if (last != 0) {
      return last < 0 ? Fate.UNUSED : Fate.NEEDS_THE_PART;
    }
    return switch (user.op()) {
      case FIELD ->
          key instanceof Constant && !key.equals(user.operand(1))
              ? Fate.READS_OTHER_PARTS
              : Fate.NEEDS_THE_PART;
      case LENGTH, IS_KIND, CHECK_ADD, FORGET -> Fate.READS_OTHER_PARTS;
      case SET, ADD -> replaces(user) ? Fate.REPLACES_THE_PART : Fate.NEEDS_THE_PART;
      default -> Fate.NEEDS_THE_PART;
    };
  }

  /** A merge may have become a chain of sets, any of which can be the one. */
  private boolean replaces(Instruction update) {
    if (update.op() == Op.SET) {
      List<Uses.Use> next = uses.of(update.result());
      return key.equals(update.operand(1))
          || (!update.hasExit()
              && next.size() == 1
              && next.get(0).is(Op.SET, 0)
              && replaces(next.get(0).instruction()));
    }
    Shape merged = update.type(1).onlyShape();
    return merged != null
        && key instanceof Constant.Text name
        && merged.slot(name.value()) >= 0
        && !update.type(0).mayBe(Kinds.ARRAY);
  }
}
