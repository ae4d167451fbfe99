package codelang.codegen.speculate;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Loop;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.MathFunction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Packings;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the Numbers of a region to hold as integers: those that make up an index or an operand of
 * integer arithmetic, and the sums and counters that then need no further guess.
 */
final class Integers {
  private final Region region;
  private final Expectations expected;
  private final Set<Block> repeated = new HashSet<>();
  private final Set<Block> headers = new HashSet<>();
  private final Set<Register> chosen = new LinkedHashSet<>();
  private final Set<Register> usuallyNeeded = new HashSet<>();
  private final Packings packings;
  private final Cfg cfg;

  Integers(Region region, Expectations expected, Packings packings, Cfg cfg) {
    this.packings = packings;
    for (Block block : region.blocks()) {
      Loop loop = Loop.at(block, cfg);
      if (loop != null) {
        headers.add(block);
        repeated.addAll(loop.blocks());
      }
    }
    this.cfg = cfg;
    this.region = region;
    this.expected = expected;
    region
        .blocks()
        .forEach(block -> block.instructions().forEach(each -> demandOperands(each, block)));
    chooseSums();
    forEachInstruction(this::demandLimit);
  }

  Set<Register> chosen() {
    return chosen;
  }

  /** Whether a chosen value is better tested by the few instructions that need it. */
  boolean isSeldomNeeded(Register value) {
    return !usuallyNeeded.contains(value);
  }

  boolean includes(Value value) {
    return value.type().isInteger() || chosen.contains(value);
  }

  private void forEachInstruction(Consumer<Instruction> visitor) {
    region.blocks().forEach(block -> block.instructions().forEach(visitor));
  }

  private void demandOperands(Instruction instruction, Block block) {
    switch (instruction.op()) {
      case INDEX, REACH, CHECK_SET, OPEN, SET -> {
        if (expected.kindOf(instruction, 1) == Kinds.NUMBER) {
          demand(instruction.operand(1));
        }
      }
      case SLICE, SPLICE, SPLICE_ELEMENT, JOIN -> {
        int end = instruction.op() == Op.JOIN ? instruction.operands().size() : 3;
        for (int i = 1; i < end; i++) {
          if (expected.kindOf(instruction, i) == Kinds.NUMBER
              && hint(instruction.operand(i)).isWhole()) {
            demand(instruction.operand(i));
          }
        }
      }
      case MATH -> {
        MathFunction function = instruction.attribute(MathFunction.class);
        if ((function.divides() || function.isBitwise())
            && instruction.operands().stream().allMatch(Integers::isPossible)) {
          instruction.operands().forEach(operand -> demand(operand, block));
        }
      }
      case MAKE_ARRAY -> {
        if (instruction.attribute() == Layout.INT32) {
          instruction.operands().forEach(this::demand);
        }
      }
      case MAKE_RECORD -> {
        List<String> keys = instruction.attribute(Shape.class).keys();
        for (int slot = 0; slot < keys.size(); slot++) {
          if (isInt32(instruction.result().type(), keys.get(slot))) {
            demand(instruction.operand(slot));
          }
        }
      }
      default -> {}
    }
    if (instruction.op() == Op.SET && isInt32(instruction.type(0), instruction.text(1))) {
      demand(instruction.operand(2));
    }
    boolean stores = instruction.op() == Op.SET || instruction.op() == Op.PUSH;
    if (stores && instruction.type(0).expectedLayout().isInteger()) {
      demand(instruction.operand(instruction.operands().size() - 1));
    }
  }

  /** Whether arrays hold such records inline, with this field as a 32-bit integer. */
  private boolean isInt32(Type record, @Nullable String key) {
    Packing packing = packings.of(record);
    return packing != null
        && packing.eachField().stream()
            .anyMatch(field -> field.key().equals(key) && field.layout() == Layout.INT32);
  }

  /** What an integer is compared with is worth converting once, on the way in. */
  private void demandLimit(Instruction instruction) {
    for (int i = 0; i < 2 && (instruction.op().isOrdering() || instruction.op() == Op.EQUAL); i++) {
      if (instruction.operand(1 - i) instanceof Register counter
          && includes(counter)
          && instruction.operand(i) instanceof Register limit
          && repeated.contains(counter.block())
          && isSteady(limit)
          && expected.kindOf(limit) == Kinds.NUMBER) {
        demand(limit);
      }
    }
  }

  private static Numbers.Hint hint(Value value) {
    return value.type().numbers().hint();
  }

  private static boolean isPossible(Value value) {
    return value.type().mayBe(Kinds.NUMBER)
        && hint(value) != Numbers.Hint.FRACTION
        && (value instanceof Register || value.type().isInteger());
  }

  private void demand(Value value) {
    demand(value, null);
  }

  /** Says that a value is needed as an integer in one block, or wherever it is used. */
  private void demand(Value value, @Nullable Block place) {
    if (value instanceof Register register
        && !register.type().isInteger()
        && isPossible(register)
        && ingredients(register).stream().allMatch(Integers::isPossible)) {
      if (place == null || !isBehindBranch(place, register.block())) {
        usuallyNeeded.add(register);
      }
      if (chosen.add(register)) {
        Block user = register.definition() == null ? null : register.block();
        ingredients(register).forEach(ingredient -> demand(ingredient, user));
      }
    }
  }

  /** Whether a block is skipped by some paths from an earlier one, and is in no further loop. */
  private boolean isBehindBranch(Block place, Block origin) {
    for (Block block = place; block != origin; block = cfg.dominator(block)) {
      if (headers.contains(block) || !region.blocks().contains(block)) {
        return false;
      }
    }
    return cfg.isBehindBranch(place, origin);
  }

  /** What a value is computed from in the region by integer arithmetic; none if it is not. */
  List<Value> ingredients(Register value) {
    Instruction definition = value.definition();
    if (definition == null || !region.defines(value)) {
      return expected.sources(value);
    }
    boolean isArithmetic =
        switch (definition.op()) {
          case ADD -> (value.type().likely() & ~Kinds.NUMBER) == 0;
          case SUBTRACT, MULTIPLY, NEGATE -> true;
          case DIVIDE ->
              definition.operand(1) instanceof Constant.Numeric divisor && divisor.value() != 0;
          case MATH -> {
            MathFunction function = definition.attribute(MathFunction.class);
            yield !function.isRounding()
                && function != MathFunction.SQRT
                && definition.operands().stream().allMatch(Integers::isPossible);
          }
          default -> false;
        };
    return isArithmetic ? definition.operands() : List.of();
  }

  /**
   * Assumes that every whole sum can be an integer, and strikes out those made of anything else.
   */
  private void chooseSums() {
    var sums = new LinkedHashSet<Register>();
    for (Register value : expected.candidates()) {
      addSum(value, sums);
    }
    forEachInstruction(
        instruction -> instruction.results().forEach(result -> addSum(result, sums)));
    for (boolean changed = true; changed; ) {
      changed =
          sums.removeIf(
              sum ->
                  !ingredients(sum).stream().allMatch(part -> sums.contains(part) || isFree(part)));
    }
    sums.forEach(this::demand);
  }

  /** A product is left alone: one that nothing needs whole may well outgrow 2^53. */
  private void addSum(Register value, Set<Register> sums) {
    Instruction definition = value.definition();
    boolean scales =
        definition != null
            && (definition.op() == Op.MULTIPLY
                || definition.op() == Op.DIVIDE
                || definition.op() == Op.NEGATE);
    if (!scales
        && repeated.contains(value.block())
        && expected.kindOf(value) == Kinds.NUMBER
        && hint(value).isWhole()
        && !ingredients(value).isEmpty()) {
      sums.add(value);
    }
  }

  /** Whether a value is the same in every iteration, so that testing it costs next to nothing. */
  private boolean isSteady(Value value) {
    if (!(value instanceof Register register) || !repeated.contains(register.block())) {
      return true;
    }
    Instruction definition = register.definition();
    return definition != null
        && (definition.op() == Op.LOAD
            || (definition.op() == Op.FIELD && isSteady(definition.operand(0))));
  }

  /** Whether a value can be an integer with no test inside a loop. */
  private boolean isFree(Value value) {
    if (includes(value) || !(value instanceof Register register)) {
      return includes(value);
    }
    if (expected.kindOf(value) != Kinds.NUMBER) {
      return false;
    }
    Instruction definition = register.definition();
    if (definition == null || isSteady(register)) {
      return isSteady(register) && hint(value).isWhole();
    }
    boolean isElement = definition.op() == Op.INDEX || definition.op() == Op.VALUE_AT;
    return value.type().numbers().isInteger()
        || (isElement && definition.type(0).expectedLayout().isInteger())
        || (definition.op() == Op.FIELD && isInt32(definition.type(0), definition.text(1)));
  }
}
