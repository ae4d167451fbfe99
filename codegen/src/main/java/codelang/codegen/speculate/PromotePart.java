package codelang.codegen.speculate;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Loop;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Guess;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Keeps the one part of a container that a loop updates, such as a table's current row, in a
 * register for the whole loop. The container is put together again only on the ways out, and its
 * other parts no longer change, so reading them can be hoisted.
 */
final class PromotePart {
  private final Cfg cfg;
  private final Loop loop;
  private final Uses uses;
  private final Predicate<Value> isInvariant;
  private final Register container;

  /** The container's versions in the loop, with the uses that read from them or open them. */
  private final Set<Register> versions = new LinkedHashSet<>();

  private final List<Instruction> reads = new ArrayList<>();
  private final List<Instruction> opens = new ArrayList<>();

  PromotePart(Cfg cfg, Loop loop, Uses uses, Predicate<Value> isInvariant, Register container) {
    this.cfg = cfg;
    this.loop = loop;
    this.uses = uses;
    this.isInvariant = isInvariant;
    this.container = container;
  }

  /** Whether the loop only opens one part of the container, and reads that or other parts. */
  boolean isPossible(Value initial) {
    if (!collect(container) || opens.isEmpty() || !isInvariant.test(key())) {
      return false;
    }
    boolean exists =
        key() instanceof Constant.Text
            ? initial.type().hasFieldsAt(key().type())
            : isChecked(initial);
    return exists
        && opens.stream().allMatch(open -> Aliases.isSameIndex(open.operand(1), key()))
        && reads.stream()
            .allMatch(
                read ->
                    read.op() == Op.LENGTH
                        || Aliases.isSameIndex(read.operand(1), key())
                        || differs(read.operand(1), key())
                        || canCompareEarly(read))
        && versions.stream()
            .allMatch(
                version ->
                    version.definition() != null
                        || cfg.arguments(version).stream()
                            .allMatch(
                                argument ->
                                    versions.contains(argument)
                                        || (version == container && argument == initial)));
  }

  /** Whether a guess before the loop can settle that a read is of another element. */
  private boolean canCompareEarly(Instruction read) {
    return read.op() == Op.VALUE_AT
        && isInvariant.test(read.operand(1))
        && read.operand(1).type().isInteger()
        && key().type().isInteger();
  }

  private Value key() {
    return opens.get(0).operand(1);
  }

  /** Whether the key is known to be in range before the loop. */
  private boolean isChecked(Value array) {
    if (array.type().hasElementsAt(key().type())) {
      return true;
    }
    return array.type().isOnly(Kinds.ARRAY)
        && key().type().isInteger()
        && reads.stream()
            .anyMatch(
                read ->
                    read.op() == Op.VALUE_AT
                        && Instruction.behind(read.operand(1), Op.IN_BOUNDS) != null
                        && isInvariant.test(read.operand(1))
                        && Aliases.isSameIndex(read.operand(1), key()));
  }

  private boolean collect(Register version) {
    if (!versions.add(version)) {
      return true;
    }
    for (Uses.Use use : uses.of(version)) {
      Instruction user = use.instruction();
      Register parameter = use.parameter();
      if (use.isCold() || !loop.contains(parameter == null ? use.block() : parameter.block())) {
        continue;
      }
      if (parameter != null) {
        if ((parameter.block() == loop.header() && parameter != container) || !collect(parameter)) {
          return false;
        }
      } else if (!user.hasExit()
          && (use.is(Op.VALUE_AT, 0) || use.is(Op.FIELD, 0) || use.is(Op.LENGTH, 0))) {
        reads.add(user);
      } else if (!use.is(Op.OPEN, 0) || !collectClosing(user)) {
        return false;
      }
    }
    return true;
  }

  private boolean collectClosing(Instruction open) {
    opens.add(open);
    return uses.of(open.result()).stream()
        .filter(use -> !use.isCold())
        .allMatch(
            use ->
                use.is(Op.SET, 0)
                    && use.instruction().closes()
                    && !use.instruction().hasExit()
                    && collect(use.instruction().result()));
  }

  private static boolean differs(Value a, Value b) {
    Value first = Aliases.unchecked(a);
    Value second = Aliases.unchecked(b);
    // A position in an Object may be that of any field.
    boolean areAlike = first instanceof Constant && first.getClass() == second.getClass();
    return (areAlike && !first.equals(second)) || isNear(first, second) || isNear(second, first);
  }

  /** Whether one integer is the other plus or minus a constant that is not zero. */
  private static boolean isNear(Value moved, Value base) {
    Instruction sum =
        moved instanceof Register register && moved.type().isInteger()
            ? register.definition()
            : null;
    return sum != null
        && EnumSet.of(Op.ADD, Op.SUBTRACT, Op.INT_ADD, Op.INT_SUBTRACT).contains(sum.op())
        && Aliases.unchecked(sum.operand(0)) == base
        && sum.operand(1) instanceof Constant.Numeric step
        && Math.abs(step.value()) >= 1;
  }

  /**
   * Rewrites the loop.
   *
   * @return the instruction that lets go of the part, which must follow all the checks before the
   *     loop
   */
  Instruction apply(FunctionContext context, Builder before, Edge entering, Edge exit) {
    Function function = cfg.function();
    int index = loop.header().parameters().indexOf(container);
    Value initial = entering.arguments().get(index);
    Value key = key();
    Register emptied = function.newRegister();
    var parts = new HashMap<Value, Value>();
    Register first = function.newRegister();
    Instruction firstRead =
        Instruction.defining(
            first, key instanceof Constant.Text ? Op.FIELD : Op.VALUE_AT, null, initial, key);
    before.add(firstRead, null);
    context.retype(firstRead);
    parts.put(initial, guardedAsInLoop(first, before, exit));
    for (Register version : versions) {
      Instruction closing = version.definition();
      Register joined = function.newRegister();
      joined.setType(opens.get(0).results().get(1).type());
      parts.put(version, closing == null ? joined : closing.operand(2));
    }
    var replacements = new HashMap<Value, Value>();
    for (Instruction read : reads) {
      if (read.op() != Op.LENGTH && Aliases.isSameIndex(read.operand(1), key)) {
        replacements.put(read.result(), parts.get(read.operand(0)));
      } else if (read.op() != Op.LENGTH && !differs(read.operand(1), key)) {
        Value apart = before.certain(Op.NOT, before.certain(Op.EQUAL, read.operand(1), key));
        before.guard(apart, Guess.ofKind(Kinds.TRUE), exit.copy());
      }
      read.operands().set(0, initial);
    }
    for (Instruction open : opens) {
      replacements.put(open.result(), emptied);
      replacements.put(open.results().get(1), parts.get(open.operand(0)));
      open.result().block().instructions().remove(open);
    }
    for (Register version : versions) {
      if (version.definition() == null) {
        passPartInstead(
            version,
            parts,
            Instruction.defining(
                version, Op.SET, null, emptied, key, parts.getOrDefault(version, version)));
      }
    }
    function.forEachInstruction(
        instruction -> instruction.replaceUses(value -> resolve(value, replacements)));
    return Instruction.defining(emptied, Op.FORGET, null, initial, key);
  }

  private static Value resolve(Value value, Map<Value, Value> replacements) {
    Value replacement = replacements.get(value);
    return replacement == null ? value : resolve(replacement, replacements);
  }

  /** The next inference can then drop the guard in the loop. */
  private Value guardedAsInLoop(Register part, Builder before, Edge exit) {
    for (Uses.Use use : uses.of(opens.get(0).results().get(1))) {
      if (use.is(Op.GUARD, 0)) {
        return before.guard(part, use.instruction().attribute(Guess.class), exit.copy());
      }
    }
    return part;
  }

  private void passPartInstead(Register parameter, Map<Value, Value> parts, Instruction close) {
    Block block = parameter.block();
    int index = block.parameters().indexOf(parameter);
    for (Cfg.Arrival arrival : cfg.arrivals(block)) {
      List<Value> arguments = arrival.edge().arguments();
      arguments.set(index, Objects.requireNonNull(parts.get(arguments.get(index))));
    }
    block.parameters().set(index, (Register) close.operand(2));
    block.instructions().add(0, close);
    block.claim();
  }
}
