package codelang.codegen.speculate;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Loop;
import codelang.codegen.analysis.Uses;
import codelang.codegen.infer.Exits;
import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Guess;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Trait;
import codelang.codegen.ir.Value;
import codelang.codegen.opt.DeadCode;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Moves what a fast loop computes the same way every time, guesses included, to before the loop. An
 * array whose elements are only replaced keeps its length, so that moves too. {@link PromotePart}
 * and {@link CountedLoop} then make more of the loop invariant.
 *
 * <pre>
 * b1(i%2):                            %3 = length xs%0
 *     %3 = length xs%0           =>   b1(i%2):
 *     %4 = in_bounds i%2, %3              %4 = in_bounds i%2, %3
 * </pre>
 */
public final class LoopInvariants {
  private final Function function;
  private final FunctionContext context;
  private final Cfg cfg;
  private final Loop loop;
  private final Edge exit;
  private final Builder before;

  /** The containers of promoted parts, which are defined only after all that is hoisted. */
  private final Set<Register> emptied = new HashSet<>();

  /** The result of the guard before the loop, for a container and a guess. */
  private final Map<List<Object>, Register> narrowed = new HashMap<>();

  private LoopInvariants(FunctionContext context, Cfg cfg, Loop loop, Edge exit, Block preheader) {
    this.function = cfg.function();
    this.context = context;
    this.cfg = cfg;
    this.loop = loop;
    this.exit = exit;
    before = new Builder(function, preheader);
  }

  public static void run(FunctionContext context) {
    List<Loop> loops = context.loops();
    for (int i = loops.size() - 1; i >= 0; i--) {
      if (!loops.get(i).header().isCold()) {
        hoistFrom(loops.get(i).header(), context);
      }
    }
    DeadCode.run(context);
  }

  private static void hoistFrom(Block header, FunctionContext context) {
    Function function = context.function();
    Cfg cfg = context.cfg();
    Loop loop = Objects.requireNonNull(Loop.at(header, cfg));
    Block preheader = loop.preheader(cfg);
    Edge exit = preheader == null ? null : Region.exitAfter(preheader, cfg);
    // A generic loop has its fast copy inside it.
    if (preheader != null && exit != null && loop.latches().stream().noneMatch(Block::isCold)) {
      List<Block> blocks =
          function.blocks().stream()
              .filter(block -> loop.contains(block) && !block.isCold())
              .toList();
      Instruction enter = preheader.instructions().remove(preheader.instructions().size() - 1);
      var pass = new LoopInvariants(context, cfg, loop, exit, preheader);
      blocks.forEach(pass::hoistFrom);
      List<Instruction> forgets = pass.promote(enter.next());
      blocks.forEach(pass::hoistFrom);

      CountedLoop counted = CountedLoop.of(cfg, loop, pass::isInvariant);
      if (counted != null) {
        counted.check(blocks, pass.before, enter.next(), exit);
      }
      forgets.forEach(pass.before.current()::add);
      if (counted != null) {
        counted.unshare(pass.before, enter.next());
      }
      pass.before.current().add(enter);
      context.edgesChanged();
    }
  }

  private List<Instruction> promote(Edge entering) {
    var forgets = new ArrayList<Instruction>();
    List<Register> parameters = loop.header().parameters();
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).type().isOnly(Kinds.CONTAINER)) {
        var promotion =
            new PromotePart(cfg, loop, new Uses(function), this::isInvariant, parameters.get(i));
        if (promotion.isPossible(entering.arguments().get(i))) {
          Instruction forget = promotion.apply(context, before, entering, exit);
          forgets.add(forget);
          emptied.add(forget.result());
          function.blocks().forEach(Block::claim);
        }
      }
    }
    return forgets;
  }

  private void hoistFrom(Block block) {
    for (Instruction instruction : List.copyOf(block.instructions())) {
      if (instruction.op() == Op.LENGTH && !isInvariant(instruction.operand(0))) {
        measureOnEntry(instruction);
      }
      if (instruction.op() == Op.LENGTH || instruction.op().isProjection()) {
        narrowOnEntry(instruction);
      }
      if (instruction.results().size() == 1
          && instruction.operands().stream().allMatch(this::isInvariant)
          && canMove(instruction, block)) {
        context.retype(instruction);
        boolean exits = instruction.hasExit();
        if (exits) {
          block.dropExit();
        }
        block.instructions().remove(instruction);
        Block destination = before.current();
        before.add(instruction, exits ? exit.copy() : null);
        destination.claim();
      }
    }
  }

  /**
   * What tests have shown of a container holds only where they are. A guard before the loop shows
   * it there too, so that reads of the container can move.
   */
  private void narrowOnEntry(Instruction read) {
    Value container = read.operand(0);
    Type here = read.type(0);
    int kind = Kinds.whole(here.kinds());
    if (isInvariant(container)
        && Kinds.isSingle(kind)
        && !container.type().isOnly(kind)
        && container.type().likely() == kind
        && !isTestedForNull(container)) {
      Shape shape = here.onlyShape();
      Guess guess =
          shape != null
              ? Guess.of(shape)
              : kind == Kinds.ARRAY ? Guess.of(here.arrays().layout()) : Guess.ofKind(kind);
      read.operands()
          .set(
              0,
              narrowed.computeIfAbsent(List.of(container, guess), key -> guard(container, guess)));
    }
  }

  private boolean isTestedForNull(Value value) {
    return anyInLoop(
        each -> each.op() == Op.EQUAL && each.operands().equals(List.of(value, Constant.NULL)));
  }

  private boolean anyInLoop(Predicate<Instruction> test) {
    return loop.blocks().stream().flatMap(block -> block.instructions().stream()).anyMatch(test);
  }

  private Register guard(Value value, Guess guess) {
    Block destination = before.current();
    Register result = before.guard(value, guess, exit.copy());
    destination.claim();
    return result;
  }

  private boolean isInvariant(Value value) {
    return !(value instanceof Register register)
        || (!emptied.contains(register) && !loop.contains(register.block()));
  }

  /** Before the loop only what an operand's own type says holds, and not what tests have shown. */
  private boolean canMove(Instruction instruction, Block block) {
    var moved =
        new Instruction(
            instruction.op(),
            instruction.attribute(),
            instruction.operands(),
            instruction.results());
    return switch (instruction.op()) {
      case VALUE_AT ->
          isChecked(instruction)
              && (moved.type(0).isOnly(Kinds.ARRAY) || moved.type(0).isOnly(Kinds.STRING));
      case LOAD -> !isWritten(instruction.attribute(Global.class));
      default ->
          instruction.op().has(Trait.MOVABLE)
              && (instruction.op().isGuess()
                  ? (instruction.hasExit() || !Exits.mayExit(moved)) && canGuessEarly(moved, block)
                  : !instruction.hasExit()
                      && !Exits.mayExit(moved)
                      && (instruction.isScalar() || instruction.op().isProjection()));
    };
  }

  private boolean canGuessEarly(Instruction guess, Block block) {
    return switch (guess.op()) {
      // A branch may be there to see that the field is.
      case GUARD -> !Expectations.isOptionalField(guess.operand(0)) || loop.alwaysRuns(block, cfg);
      case INT_FLOOR -> guess.type(0).isOnly(Kinds.NUMBER);
      // An index that is only used on some iterations may well be out of range on the others.
      case IN_BOUNDS -> areIntegers(guess) && loop.alwaysRuns(block, cfg);
      default -> areIntegers(guess);
    };
  }

  private static boolean areIntegers(Instruction instruction) {
    return instruction.type(0).isInteger() && instruction.type(1).isInteger();
  }

  /** Whether its index is in range wherever it is, or was checked against this very operand. */
  private static boolean isChecked(Instruction read) {
    Instruction check = Instruction.behind(read.operand(1), Op.IN_BOUNDS);
    Instruction length = check == null ? null : Instruction.behind(check.operand(1), Op.LENGTH);
    return (length != null && length.operand(0) == read.operand(0))
        || read.operand(0).type().hasElementsAt(read.operand(1).type());
  }

  private boolean isWritten(Global global) {
    CallGraph graph = context.program().callGraph();
    return anyInLoop(each -> graph.mayWrite(each, global));
  }

  private void measureOnEntry(Instruction length) {
    var origins = new HashSet<Value>();
    if (findOrigins(length.operand(0), origins, new HashSet<>()) && origins.size() == 1) {
      Value origin = origins.iterator().next();
      if (origin.type().isOnly(Kinds.ARRAY) && !length.hasExit()) {
        length.become(Op.LENGTH, null, List.of(origin));
      }
    }
  }

  /**
   * Collects the arrays from before the loop that one may be a version of; false if there are
   * others.
   */
  private boolean findOrigins(Value value, Set<Value> origins, Set<Value> seen) {
    if (isInvariant(value)) {
      origins.add(value);
      return true;
    }
    if (!seen.add(value)) {
      return true;
    }
    var register = (Register) value;
    Instruction definition = register.definition();
    if (definition == null) {
      return cfg.arguments(register).stream()
          .allMatch(argument -> findOrigins(argument, origins, seen));
    }
    return Aliases.versionBefore(register) != null
        && findOrigins(definition.operand(0), origins, seen);
  }
}
