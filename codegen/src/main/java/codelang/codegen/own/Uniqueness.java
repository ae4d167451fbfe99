package codelang.codegen.own;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Sharing;
import codelang.codegen.ir.Trait;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the updates that need not test their container's count, because an earlier one left it
 * unshared and nothing has taken a reference since. It runs once retains are explicit.
 *
 * <pre>
 * %1 = set p%0, "x", 1         %1 = set p%0, "x", 1
 * %2 = set %1, "y", 2     =>   %2 = set[unshared] %1, "y", 2
 * </pre>
 */
public final class Uniqueness {
  private final Cfg cfg;
  private final Uses uses;

  /** The containers to which nothing takes another reference. */
  private final Set<Register> candidates = new LinkedHashSet<>();

  private final Set<Register> unshared = new HashSet<>();

  private Uniqueness(FunctionContext context) {
    cfg = context.cfg();
    uses = context.uses();
  }

  public static void run(FunctionContext context) {
    Function function = context.function();
    var pass = new Uniqueness(context);
    Set<Register> candidates = pass.candidates;
    for (Block block : function.blocks()) {
      if (!block.isCold()) {
        candidates.addAll(block == function.entry() ? List.of() : block.parameters());
        block.instructions().stream()
            .filter(each -> !each.results().isEmpty())
            .forEach(each -> candidates.add(each.result()));
      }
    }
    candidates.removeIf(
        candidate -> !candidate.type().mayBe(Kinds.CONTAINER) || pass.escapes(candidate));
    pass.unshared.addAll(candidates);
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Register candidate : candidates) {
        changed |= !pass.isLeftUnshared(candidate) && pass.unshared.remove(candidate);
      }
    }
    function.forEachInstruction(pass::mark);
  }

  /** Whether anything might take another reference to it. */
  private boolean escapes(Register value) {
    for (Uses.Use use : uses.of(value)) {
      Instruction user = use.instruction();
      boolean harmless =
          use.edge() != null
              || (user.op() == Op.GUARD
                  ? !escapes(user.result())
                  : user.op().has(Trait.INSPECTS)
                      || user.op().isProjection()
                      || Consumption.consumes(user, use.index()));
      if (!harmless) {
        return true;
      }
    }
    return false;
  }

  private boolean isLeftUnshared(Register value) {
    Instruction definition = value.definition();
    if (definition == null) {
      return unshared.containsAll(cfg.arguments(value));
    }
    return switch (definition.op()) {
      case GUARD, FORGET, UNSHARE -> unshared.contains(definition.operand(0));
      default ->
          definition.op().has(Trait.UNSHARED)
              && (!mayGainShadow(definition) || findsUnshared(definition));
    };
  }

  /**
   * An {@code UNSHARE} does nothing before a loop that will not run, so only the body may rely on
   * it.
   */
  private boolean findsUnshared(Instruction update) {
    Value container = update.operand(0);
    return unshared.contains(container)
        || (update.attribute() == Sharing.UNSHARED_ON_ENTRY
            && Aliases.unguarded(container) instanceof Register parameter
            && parameter.definition() == null
            && candidates.contains(parameter)
            && cfg.arguments(parameter).stream().allMatch(this::isUnsharedIfLoopRuns));
  }

  private boolean isUnsharedIfLoopRuns(Value array) {
    return unshared.contains(array)
        || (candidates.contains(array) && Instruction.behind(array, Op.UNSHARE) != null);
  }

  /**
   * The runtime may pair a large container that was shared with its copy, and log each later edit.
   */
  private static boolean mayGainShadow(Instruction instruction) {
    if (!instruction.op().isUpdate()) {
      return false;
    }
    Type container = instruction.type(0);
    return container.mayBe(Kinds.ARRAY) || !container.isClosed();
  }

  /** A container that was opened may have a shadow, but then the part's change has been logged. */
  private void mark(Instruction update) {
    if ((update.op() == Op.SET || update.op() == Op.OPEN)
        && (findsUnshared(update) || (update.closes() && candidates.contains(update.operand(0))))) {
      update.setAttribute(Sharing.UNSHARED);
    }
  }
}
