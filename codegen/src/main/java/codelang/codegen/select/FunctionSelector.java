package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.name;
import static codelang.codegen.low.Expr.not;

import codelang.codegen.DebugInfo;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Cases;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Shown;
import codelang.codegen.ir.Site;
import codelang.codegen.ir.Tier;
import codelang.codegen.low.Declaration;
import codelang.codegen.low.Expr;
import codelang.codegen.low.Statement;
import codelang.codegen.pass.FunctionContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one function flat C: a label for each block that is jumped to, and cold blocks last. */
final class FunctionSelector {
  /**
   * In instructions. The hint lets a C compiler unroll a recursion, as it would one written by
   * hand.
   */
  private static final int LARGEST_MARKED_INLINE = 40;

  private final FunctionContext context;
  private final Function function;
  private final Signature signature;
  private final Locals locals;
  private final Body body;
  private final FailurePaths failures;

  /** Where a debugger sees the function start; null if it is to see no source, or there is none. */
  private final Statement.@Nullable SourceLine origin;

  private final @Nullable ShownVariables shown;

  FunctionSelector(FunctionContext context, Unit unit, DebugInfo debugInfo) {
    this.context = context;
    function = context.function();
    signature = unit.function(function);
    origin = debugInfo == DebugInfo.NONE ? null : SourceNames.origin(function);
    boolean showsVariables =
        debugInfo == DebugInfo.VARIABLES && origin != null && SourceNames.isWritten(function);
    locals = new Locals(function, showsVariables);
    shown = showsVariables ? new ShownVariables(function, locals) : null;
    body = new Body(unit, locals);
    failures = new FailurePaths(body, context.cfg());
  }

  /** Adds the function to its unit. */
  void select() {
    var parameters = new ArrayList<String>();
    var statements = new ArrayList<>(body.collect(() -> parameters.addAll(receiveParameters())));
    selectBlocks();
    statements.addAll(
        shown == null || origin == null
            ? body.statements()
            : shown.around(body.statements(), origin, locals));
    boolean isSmall = function.isHot() && function.size() < LARGEST_MARKED_INLINE;
    var procedure =
        new Declaration.Procedure(
            signature.prototype(isSmall ? "inline " : "", parameters::get),
            locals.declarations(),
            statements,
            origin);
    if (origin != null && SourceNames.isWritten(function)) {
      SourceNames.rename(function, procedure).forEach(body.unit()::append);
    } else {
      body.unit().append(procedure);
    }
  }

  private void selectBlocks() {
    var blocks = new ArrayList<>(function.blocks());
    blocks.subList(1, blocks.size()).sort(Comparator.comparing(Block::isCold));
    boolean fallsThrough = false;
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      if (context.cfg().arrivals(block).size() > (fallsThrough ? 1 : 0)) {
        body.add(new Statement.Target(block.toString()));
      }
      Selection last = instructions(block);
      fallsThrough = leave(last, i + 1 < blocks.size() ? blocks.get(i + 1) : null);
    }
    leaveLines();
    failures.finish();
  }

  /**
   * A C compiler may move a failure's path up beside the test, where it would take a breakpoint
   * that was meant for the line printed last.
   */
  private void leaveLines() {
    if (origin != null) {
      body.add(origin);
    }
  }

  /** Gives the names of the C parameters. */
  private List<String> receiveParameters() {
    var names = new ArrayList<String>();
    for (Register parameter : function.parameters()) {
      Repr given = signature.parameter(names.size());
      if (given == locals.repr(parameter) && shown == null) {
        locals.receive(parameter);
        names.add(Locals.spelling(parameter));
      } else {
        String name = shown == null ? "p" + names.size() : ShownVariables.parameter(parameter);
        body.assign(locals.of(parameter), given.convert(name(name), locals.repr(parameter)));
        names.add(name);
      }
    }
    return names;
  }

  /** Selects a block's instructions, and returns the last. */
  private Selection instructions(Block block) {
    Tier tier = context.isHot(block) ? function.tier() : Tier.COLD;
    for (int i = 0; ; i++) {
      Instruction instruction = block.instructions().get(i);
      Site site = i == 0 ? SourceNames.firstSite(block) : instruction.site();
      if (origin != null && site != null) {
        body.add(new Statement.SourceLine(site.file(), site.line()));
      } else if (i == 0 && block.isCold()) {
        leaveLines();
      }
      if (shown != null && (instruction.op() == Op.RETURN || instruction.op() == Op.ESCAPE)) {
        body.add(shown.leaving());
      }
      if (shown == null
          && instruction.attribute() instanceof Shown variable
          && !variable.shared()) {
        continue; // A function without a line has no place for a debugger to stop.
      }
      var selection = new Selection(body, failures, instruction, tier, isTestedNext(block, i));
      Selector.select(selection, signature);
      if (instruction == block.last()) {
        return selection;
      }
    }
  }

  private boolean isTestedNext(Block block, int index) {
    Instruction test = block.instructions().get(index);
    if (test.results().size() != 1
        || !test.op().isPure()
        || (test.hasExit() && test.next().target().isCold() != block.isCold())) {
      return false;
    }
    Instruction next =
        test.hasExit()
            ? test.next().target().instructions().get(0)
            : block.instructions().get(index + 1);
    return (next.op() == Op.BRANCH || next.op() == Op.NOT)
        && next.operand(0) == test.result()
        && context.uses().of(test.result()).size() == 1;
  }

  /** Follows a block's edges, and says whether one needed no {@code goto}. */
  private boolean leave(Selection out, @Nullable Block following) {
    Instruction last = out.instruction();
    if (last.edges().isEmpty()) {
      return false;
    }
    Edge usual =
        last.op() == Op.BRANCH
            ? branch(out, following)
            : last.op() == Op.DISPATCH ? dispatch(out) : last.next();
    if (usual.target() == following) {
      body.pass(usual);
    } else {
      body.follow(usual);
    }
    return usual.target() == following;
  }

  /** These two return the edge that is left to follow. */
  private Edge branch(Selection out, @Nullable Block following) {
    Instruction branch = out.instruction();
    boolean jumpsIfTrue = branch.edges().get(1).target() == following;
    Edge taken = branch.edges().get(jumpsIfTrue ? 0 : 1);
    Edge usual = branch.edges().get(jumpsIfTrue ? 1 : 0);
    Expr truth = out.operand(0, Repr.BOOLEAN);
    Expr condition = jumpsIfTrue ? truth : not(truth);
    if (out.isHot() && taken.target().isCold() != usual.target().isCold()) {
      condition = hinted(condition, !taken.target().isCold());
    } else if (branch.attribute() instanceof Boolean usually) {
      condition = hinted(condition, usually == jumpsIfTrue);
    }
    body.when(condition, () -> body.follow(taken));
    return usual;
  }

  private static Expr hinted(Expr condition, boolean likely) {
    return call(likely ? "CODE_RT_LIKELY" : "CODE_RT_UNLIKELY", condition);
  }

  private Edge dispatch(Selection out) {
    List<String> classes = out.instruction().attribute(Cases.class).classes();
    List<Edge> edges = out.instruction().edges();
    var cases = new ArrayList<Statement.Case>();
    for (int i = 0; i < classes.size(); i++) {
      Edge edge = edges.get(i);
      cases.add(
          new Statement.Case(
              out.unit().symbols().handler(classes.get(i)), body.collect(() -> body.follow(edge))));
    }
    Expr handler =
        out.type(0).isOnlyRecords()
            ? out.operand(0, Repr.OBJECT).arrow("shape").arrow("handler")
            : out.callWithOperands("code_rt_fast_handler_of");
    body.add(new Statement.Switch(handler, cases));
    return edges.get(classes.size());
  }
}
