package codelang.codegen.own;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Uses;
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

  /** Those that are unshared only if the loop that they enter runs at all. */
  private final Set<Register> conditional = new HashSet<>();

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
        changed |= pass.reconsider(candidate);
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

  private boolean reconsider(Register value) {
    Instruction definition = value.definition();
    List<Value> sources = definition == null ? cfg.arguments(value) : List.of();
    if (definition != null) {
      switch (definition.op()) {
        case GUARD, FORGET -> sources = List.of(definition.operand(0));
        case UNSHARE -> {
          return conditional.add(value);
        }
        default -> {
          if (!definition.op().has(Trait.UNSHARED)) {
            return unshared.remove(value);
          } else if (!mayGainShadow(definition)) {
            return false;
          }
          sources = List.of(definition.operand(0));
        }
      }
    }
    boolean changed = !unshared.containsAll(sources) && unshared.remove(value);
    boolean hasRun = definition != null && definition.attribute() == Sharing.UNSHARED_ON_ENTRY;
    return (!hasRun && sources.stream().anyMatch(conditional::contains) && conditional.add(value))
        || changed;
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

  private void mark(Instruction update) {
    if (update.op() != Op.SET && update.op() != Op.OPEN) {
      return;
    }
    Value container = update.operand(0);
    if ((update.closes() && candidates.contains(container))
        || (unshared.contains(container)
            && (!conditional.contains(container)
                || update.attribute() == Sharing.UNSHARED_ON_ENTRY))) {
      update.setAttribute(Sharing.UNSHARED);
    }
  }
}
