package codelang.codegen.opt;

import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Aliases;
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

/** What becomes of one part of a container, at any depth, from some point on. */
final class PartLiveness {
  /** The search gives up after this many blocks, or containers made one from another. */
  private static final int LONGEST_SEARCH = 1000;

  private static final int LONGEST_CHAIN = 32;

  /** From the best for an update of the part to the worst. */
  enum Fate {
    UNUSED,
    READS_OTHER_PARTS,
    REPLACES_THE_PART,
    NEEDS_THE_PART
  }

  /** One step of a path: a container, and the key of its part. */
  record Link(Register container, Value key) {}

  private final Uses uses;
  private final Register container;

  /** The steps that lead to the part. The first key is this container's own. */
  private final List<Link> path;

  /** How many containers the search has gone through to come to this one. */
  private final int depth;

  PartLiveness(Uses uses, List<Link> path) {
    this(uses, path.get(0).container(), path, 0);
  }

  private PartLiveness(Uses uses, Register container, List<Link> path, int depth) {
    this.depth = depth;
    this.uses = uses;
    this.container = container;
    this.path = path;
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

  /** An access along the path fails only if there is no such part, and then none was forgotten. */
  private List<Edge> edgesOf(Instruction user) {
    Op op = user.op();
    boolean mayLack = op == Op.SET || op == Op.CHECK_SET || op == Op.REACH || replacesElement(user);
    return user.hasExit() && mayLack && stepOf(user) >= 0 ? List.of(user.next()) : user.edges();
  }

  private static boolean replacesElement(Instruction splice) {
    return splice.attribute() == Mark.ONE_FOR_ONE;
  }

  /** Which step of the path an access takes, or -1. */
  private int stepOf(Instruction access) {
    int step =
        access.operand(0) == container
            ? 0
            : path.stream().map(Link::container).toList().indexOf(access.operand(0));
    if (step < 0) {
      Instruction read = access.operand(0) instanceof Register part ? part.definition() : null;
      int before = read != null && isRead(read.op()) ? stepOf(read) : -1;
      step = before < 0 ? path.size() : before + 1;
    }
    return step < path.size() && isByKey(access, path.get(step).key()) ? step : -1;
  }

  private Value key() {
    return path.get(0).key();
  }

  private boolean mayBeClassKey() {
    List<String> known = key().type().texts().known();
    return key().type().mayBe(Kinds.STRING) && (known == null || known.contains(Shape.CLASS_KEY));
  }

  private static boolean isRead(Op op) {
    return op == Op.FIELD || op == Op.INDEX || op == Op.REACH;
  }

  /** A key that finds anything in an Object is a String, and so the same as its own text. */
  private static boolean isByKey(Instruction access, Value key) {
    Instruction text = Instruction.behind(access.operand(1), Op.JOIN);
    return key.equals(access.operand(1))
        || (text != null
            && text.operands().equals(List.of(key))
            && !access.type(0).mayBe(Kinds.ARRAY));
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
    boolean isLastStep = path.size() == 1;
    return switch (user.op()) {
      case FIELD, INDEX, REACH ->
          Aliases.isOtherField(user, key()) || leadsPastThePart(user)
              ? Fate.READS_OTHER_PARTS
              : Fate.NEEDS_THE_PART;
      case OPEN -> leadsPastThePart(user) ? Fate.REPLACES_THE_PART : inNextVersion(user);
      case IS_CLASS -> isLastStep && mayBeClassKey() ? Fate.NEEDS_THE_PART : Fate.READS_OTHER_PARTS;
      case LENGTH, IS_KIND, IS_SHAPE, CHECK_ADD, CHECK_SET -> Fate.READS_OTHER_PARTS;
      case FORGET ->
          user.result() == container ? Fate.READS_OTHER_PARTS : anywhere(user.result(), path);
      case SLICE ->
          user.operand(2).equals(Constant.of(0)) ? Fate.READS_OTHER_PARTS : Fate.NEEDS_THE_PART;
      case SPLICE_ELEMENT ->
          isLastStep && replacesElement(user) && isByKey(user, key())
              ? Fate.REPLACES_THE_PART
              : Fate.NEEDS_THE_PART;
      case SET -> isLastStep && isByKey(user, key()) ? Fate.REPLACES_THE_PART : inNextVersion(user);
      case ADD ->
          isLastStep && mergesOverThePart(user) ? Fate.REPLACES_THE_PART : Fate.NEEDS_THE_PART;
      default -> Fate.NEEDS_THE_PART;
    };
  }

  /**
   * An update of another field hands the part on, as each in the chain that a merge becomes does.
   */
  private Fate inNextVersion(Instruction update) {
    return Aliases.isOtherField(update, key())
        ? anywhere(update.result(), path)
        : Fate.NEEDS_THE_PART;
  }

  /** The worst that any use of another container does to its part at a path. */
  private Fate anywhere(Register other, List<Link> rest) {
    Fate worst = Fate.READS_OTHER_PARTS;
    if (depth == LONGEST_CHAIN) {
      return Fate.NEEDS_THE_PART;
    }
    var part = new PartLiveness(uses, other, rest, depth + 1);
    for (Uses.Use use : uses.of(other)) {
      Fate fate = part.use(use.instruction());
      worst = fate.compareTo(worst) > 0 ? fate : worst;
      if (worst == Fate.NEEDS_THE_PART) {
        break;
      }
    }
    return worst;
  }

  /** Whether it takes the first step only to go on elsewhere, or to replace the part at the end. */
  private boolean leadsPastThePart(Instruction access) {
    if (path.size() == 1 || !isByKey(access, key())) {
      return false;
    }
    Register next = access.results().get(access.results().size() - 1);
    return anywhere(next, path.subList(1, path.size())) != Fate.NEEDS_THE_PART;
  }

  private boolean mergesOverThePart(Instruction update) {
    Shape merged = update.type(1).onlyShape();
    return merged != null
        && key() instanceof Constant.Text name
        && merged.slot(name.value()) >= 0
        && !update.type(0).mayBe(Kinds.ARRAY);
  }
}
