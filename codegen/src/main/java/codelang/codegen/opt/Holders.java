package codelang.codegen.opt;

import codelang.codegen.analysis.Liveness;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.ArrayType;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What else holds a value that is to be updated: its own register, the container or the global that
 * it was read from, or a loop over that container. These are estimates, on which no result depends.
 */
final class Holders {
  private static final int LONGEST_CHAIN = 4;

  private final FunctionContext context;

  /** From before any update was moved, which is near enough. */
  private @Nullable Liveness liveness;

  Holders(FunctionContext context) {
    this.context = context;
  }

  /**
   * Whether all of them can have let go of a value by the time of an instruction.
   *
   * @param isUpdate whether that is the update itself, whose own use does not count
   */
  boolean letGo(Register value, Block block, Instruction next, boolean isUpdate) {
    return !isLive(value, block, next, isUpdate) && isGivenUp(value, block, next, 0);
  }

  private boolean isGivenUp(Register value, Block block, Instruction next, int depth) {
    Instruction read = readOf(value, block, 0);
    if (read == null || !(read.operand(0) instanceof Register container)) {
      return Instruction.behind(value, Op.LOAD) == null
          && Instruction.behind(value, Op.VALUE_AT) == null;
    }
    PartLiveness.Fate fate =
        new PartLiveness(context.uses(), List.of(new PartLiveness.Link(container, read.operand(1))))
            .from(block, next);
    return fate != PartLiveness.Fate.NEEDS_THE_PART
        && (depth == LONGEST_CHAIN || isGivenUp(container, block, next, depth + 1));
  }

  private boolean isLive(Register value, Block block, Instruction next, boolean isUpdate) {
    liveness = liveness == null ? new Liveness(context.cfg()) : liveness;
    return isUpdate
        ? liveness.isLiveAfter(block, next, value)
        : next.operands().contains(value) || liveness.isLiveAfter(block, next, value, edge -> true);
  }

  /** The read that a value comes from, at least when that finds something, as with a default. */
  @Nullable Instruction readOf(Value value, Block place, int depth) {
    if (!(value instanceof Register register) || depth == LONGEST_CHAIN) {
      return null;
    }
    Instruction definition = register.definition();
    if (definition != null) {
      boolean reads = definition.op() == Op.FIELD || definition.op() == Op.INDEX;
      boolean precedes =
          depth == 0
              || (register.block() != place && context.cfg().dominates(register.block(), place));
      return reads && precedes ? definition : null;
    }
    return context.cfg().arguments(register).stream()
        .map(argument -> readOf(argument, place, depth + 1))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /**
   * The value, or what it is a part of, if an instruction stores over the place that this came from
   * and nothing else needs it; otherwise null.
   */
  @Nullable Register replacedBy(Register value, Block block, Instruction store) {
    if ((store.op() != Op.STORE && store.op() != Op.SET) || isLive(value, block, store, false)) {
      return null;
    }
    if (store.op() == Op.STORE) {
      return store.attribute() == rootOf(value, 0) ? value : null;
    }
    if (store.closes() || !rootOf(value, 0).equals(rootOf(store.operand(0), 0))) {
      return null;
    }
    Instruction read = readOf(value, block, 0);
    if (read == null || !(read.operand(0) instanceof Register container)) {
      return isLoopEntry(value, store.operand(1)) ? value : null;
    }
    if (read.operand(1).equals(store.operand(1))) {
      return container == store.operand(0) ? null : value;
    }
    return read == value.definition() ? replacedBy(container, block, store) : null;
  }

  /** The global or the register that a value is a version of, or a part of one. */
  Object rootOf(Value value, int depth) {
    if (!(value instanceof Register register) || depth > 8 * LONGEST_CHAIN) {
      return value;
    }
    Instruction definition = register.definition();
    if (definition == null) {
      List<Value> arguments = context.cfg().arguments(register);
      return arguments.isEmpty() ? value : rootOf(arguments.get(0), depth + 1);
    }
    if (definition.attribute() instanceof Global global) {
      return global;
    }
    Op op = definition.op();
    return op.isUpdate() || op.isProjection() || op == Op.COPY
        ? rootOf(definition.operand(0), depth + 1)
        : value;
  }

  /** Whether a value is a loop's, under this key, and could be costly to copy. */
  private boolean isLoopEntry(Register value, Value key) {
    Instruction read = Instruction.behind(value, Op.VALUE_AT);
    Type type = value.type();
    return read != null
        && read == LoopEntries.readOf(key, context.uses())
        && read.type(0).arrays().origin() != ArrayType.Origin.LENT
        && (!type.isOnlyRecords()
            || type.records().stream()
                .flatMap(record -> record.slots().stream())
                .anyMatch(slot -> slot.type().mayBe(Kinds.CONTAINER)));
  }
}
