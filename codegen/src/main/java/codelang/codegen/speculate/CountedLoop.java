package codelang.codegen.speculate;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Loop;
import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Sharing;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Checks once, before a counted loop, what it would check in every iteration: that the indices
 * which follow its counter are in range, and that an array it always writes is unshared. What is
 * left of a simple loop is then what a C programmer would write, and can be vectorised.
 */
final class CountedLoop {
  private final Cfg cfg;
  private final Loop loop;
  private final Register counter;
  private final Value limit;
  private final boolean includesLimit;

  /** The first block that runs only while the counter is within its limit. */
  private final Block body;

  private final Predicate<Value> isInvariant;

  /** The header's parameters that are arrays written in every iteration. */
  private final Set<Integer> written = new LinkedHashSet<>();

  private CountedLoop(
      Cfg cfg, Loop loop, Instruction test, Block body, Predicate<Value> isInvariant) {
    this.cfg = cfg;
    this.loop = loop;
    this.body = body;
    this.isInvariant = isInvariant;
    counter = (Register) test.operand(0);
    limit = test.operand(1);
    includesLimit = test.op() == Op.AT_MOST || test.op() == Op.GREATER;
  }

  /** Null unless the loop counts upwards, and nothing but its limit or a cold path ends it. */
  static @Nullable CountedLoop of(Cfg cfg, Loop loop, Predicate<Value> isInvariant) {
    List<Block> leaving =
        loop.blocks().stream()
            .filter(
                block ->
                    block.edges().stream()
                        .anyMatch(edge -> !loop.contains(edge.target()) && !edge.target().isCold()))
            .toList();
    Instruction branch = leaving.size() == 1 ? leaving.get(0).last() : null;
    Instruction test =
        branch != null && branch.op() == Op.BRANCH && branch.operand(0) instanceof Register truth
            ? truth.definition()
            : null;
    if (branch == null
        || test == null
        || !test.op().isOrdering()
        || !isCounter(test.operand(0), cfg, loop)
        || !isInvariant.test(test.operand(1))
        || !test.operand(1).type().isInteger()) {
      return null;
    }
    Block body =
        branch.edges().get(test.op() == Op.LESS || test.op() == Op.AT_MOST ? 0 : 1).target();
    return loop.contains(body) && cfg.onlyArrival(body) != null
        ? new CountedLoop(cfg, loop, test, body, isInvariant)
        : null;
  }

  private static boolean isCounter(Value value, Cfg cfg, Loop loop) {
    int index = loop.header().parameters().indexOf(value);
    if (index < 0 || !value.type().isInteger()) {
      return false;
    }
    for (Cfg.Arrival arrival : cfg.arrivals(loop.header())) {
      Value step = step(value, arrival.edge().arguments().get(index));
      if (loop.contains(arrival.from())
          && (step == null || !step.type().isInteger() || step.type().numbers().low() < 0)) {
        return false;
      }
    }
    return true;
  }

  /** What was added to a counter to give its next value, or null. */
  private static @Nullable Value step(Value counter, Value next) {
    Instruction sum = sum(next);
    return sum != null && sum.operand(0) == counter ? sum.operand(1) : null;
  }

  /**
   * With longer steps the last count may fall short of the limit, and an offset make use of that.
   */
  private boolean countsByOne() {
    return cfg.arguments(counter).stream()
        .map(next -> step(counter, next))
        .allMatch(step -> step == null || step.equals(Constant.of(1)));
  }

  private static @Nullable Instruction sum(Value value) {
    Instruction checked = Instruction.behind(value, Op.INT_ADD);
    return checked != null ? checked : Instruction.behind(value, Op.ADD);
  }

  private Value start(Edge entering) {
    return entering.arguments().get(loop.header().parameters().indexOf(counter));
  }

  /** Adds the checks where {@code before} is, just ahead of the edge that enters the loop. */
  void check(List<Block> blocks, Builder before, Edge entering, Edge exit) {
    List<Register> parameters = loop.header().parameters();
    Value start = start(entering);
    if (!start.type().isInteger()) {
      return;
    }

    for (Block block : blocks) {
      if (!cfg.dominates(body, block) || !loop.alwaysRuns(block, cfg)) {
        continue;
      }
      for (Instruction instruction : List.copyOf(block.instructions())) {
        if (instruction.op() == Op.IN_BOUNDS
            && instruction.hasExit()
            && isInvariant.test(instruction.operand(1))) {
          var terms = new Terms();
          if (instruction.operand(0) == counter
              || (countsByOne() && terms.collect(instruction.operand(0), false))) {
            var operands = new ArrayList<>(List.of(start, limit, instruction.operand(1)));
            operands.addAll(terms.offsets(instruction.operand(1), before));
            before.add(Op.SPANS, includesLimit, operands, 0, exit.copy());
            block.dropExit();
            trust(instruction.operand(0));
          }
        } else if (instruction.op() == Op.SET
            && parameters.contains(Aliases.unguarded(instruction.operand(0)))) {
          int index = parameters.indexOf(Aliases.unguarded(instruction.operand(0)));
          if (entering.arguments().get(index).type().isOnly(Kinds.ARRAY)) {
            instruction.setAttribute(Sharing.UNSHARED_ON_ENTRY);
            written.add(index);
          }
        }
      }
    }
  }

  /** Nothing that can exit may come between this and the loop. */
  void unshare(Builder before, Edge entering) {
    for (int index : written) {
      List<Value> operands = List.of(entering.arguments().get(index), start(entering), limit);
      entering.arguments().set(index, before.value(Op.UNSHARE, includesLimit, operands));
    }
  }

  /** A sum that is in range cannot have overflowed. */
  private void trust(Value index) {
    for (Op op : List.of(Op.INT_ADD, Op.INT_SUBTRACT)) {
      Instruction sum = Instruction.behind(index, op);
      if (sum != null && sum.hasExit() && cfg.dominates(body, sum.result().block())) {
        sum.result().block().dropExit();
      }
    }
  }

  /** An index as a sum of the counter, or its negative, and of integers that do not change. */
  private final class Terms {
    private final List<Value> added = new ArrayList<>();
    private final List<Value> subtracted = new ArrayList<>();
    private boolean countsDown;

    /** Says whether the index is such a sum. */
    boolean collect(Value index, boolean negated) {
      if (index == counter) {
        countsDown = negated;
        return true;
      }
      Instruction sum =
          index instanceof Register register && index.type().isInteger()
              ? register.definition()
              : null;
      if (sum == null || isInvariant.test(index)) {
        return false;
      }
      boolean subtracts = sum.op() == Op.SUBTRACT || sum.op() == Op.INT_SUBTRACT;
      if (!subtracts && sum(index) == null) {
        return sum.op() == Op.IN_BOUNDS && collect(sum.operand(0), negated);
      }
      int fixed = isInvariant.test(sum.operand(0)) ? 0 : 1;
      (negated != (subtracts && fixed == 1) ? subtracted : added).add(sum.operand(fixed));
      return isInvariant.test(sum.operand(fixed))
          && sum.operand(fixed).type().isInteger()
          && collect(sum.operand(1 - fixed), negated != (subtracts && fixed == 0));
    }

    /** An index that counts down is in range when its distance from the last element is. */
    List<Value> offsets(Value length, Builder before) {
      var offsets = new ArrayList<>(countsDown ? subtracted : added);
      for (Value term : countsDown ? added : subtracted) {
        offsets.add(before.certain(Op.SUBTRACT, Constant.of(0), term));
      }
      if (countsDown) {
        offsets.addAll(List.of(length, Constant.of(-1)));
      }
      return offsets;
    }
  }
}
