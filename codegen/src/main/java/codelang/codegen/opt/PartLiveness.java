package codelang.codegen.opt;

import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Mark;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Shape;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What becomes of one part of a container from some point on: liveness for each field. */
final class PartLiveness {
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

  /** If not null, only this part of the part is of interest. */
  private final @Nullable Value inner;

  PartLiveness(Uses uses, Register container, Value key, @Nullable Value inner) {
    this.inner = inner;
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
    boolean sets = user.op() == Op.SET || user.op() == Op.CHECK_SET || replacesElement(user);
    boolean cannotFail =
        inner == null
            ? sets && accesses(user, container, key)
            : leadsToInner(user)
                || (sets && isThePart(user.operand(0)) && user.operand(1).equals(inner));
    return cannotFail && user.hasExit() ? List.of(user.next()) : user.edges();
  }

  private static boolean replacesElement(Instruction splice) {
    return splice.attribute() == Mark.ONE_FOR_ONE;
  }

  private static boolean accesses(Instruction user, Value whole, Value name) {
    return user.operands().size() > 1 && user.operand(0) == whole && name.equals(user.operand(1));
  }

  private boolean isThePart(Value value) {
    Instruction read = value instanceof Register register ? register.definition() : null;
    return read != null && read.op().isProjection() && accesses(read, container, key);
  }

  /**
   * Whether it takes the part only to check or to set the inner part, as a part assignment does.
   */
  private boolean leadsToInner(Instruction user) {
    if (inner == null
        || (user.op() != Op.REACH && user.op() != Op.OPEN)
        || !accesses(user, container, key)) {
      return false;
    }
    return uses.of(user.results().get(user.results().size() - 1)).stream()
        .allMatch(
            use ->
                (use.is(Op.SET, 0) || use.is(Op.CHECK_SET, 0))
                    && use.instruction().operand(1).equals(inner));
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
      case REACH -> leadsToInner(user) ? Fate.READS_OTHER_PARTS : Fate.NEEDS_THE_PART;
      case OPEN -> leadsToInner(user) ? Fate.REPLACES_THE_PART : Fate.NEEDS_THE_PART;
      case LENGTH, IS_KIND, IS_CLASS, IS_SHAPE, CHECK_ADD, CHECK_SET, FORGET ->
          Fate.READS_OTHER_PARTS;
      case SLICE ->
          user.operand(2).equals(Constant.of(0)) ? Fate.READS_OTHER_PARTS : Fate.NEEDS_THE_PART;
      case SPLICE_ELEMENT ->
          inner == null && replacesElement(user) && key.equals(user.operand(1))
              ? Fate.REPLACES_THE_PART
              : Fate.NEEDS_THE_PART;
      case SET, ADD ->
          inner == null && replaces(user) ? Fate.REPLACES_THE_PART : Fate.NEEDS_THE_PART;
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
