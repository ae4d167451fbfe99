package codelang.codegen.speculate;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Check;
import codelang.codegen.ir.Guess;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the values of a region are likely to be, going by their types and by how they are used. A
 * value that the region tests for its kind is not guessed at.
 */
final class Expectations {
  private final Region region;
  private final Cfg cfg;

  /**
   * For each value, the kinds that its uses need; all of them for one that merely gains by knowing.
   */
  private final Map<Register, Integer> needs = new LinkedHashMap<>();

  /** The values of several likely kinds that a use needs to be of one, with no branch before it. */
  private final Set<Value> alwaysNeeded = new HashSet<>();

  /** The values that an instruction needs, with no branch between that and their definitions. */
  private final Set<Value> usedAtOnce = new HashSet<>();

  private Block current;
  private final Set<Register> tested = new HashSet<>();

  /** The containers whose keys a loop reads. A loop that ignores them is likely over an Array. */
  private final Set<Value> keyed = new HashSet<>();

  private final Set<Value> withoutRecords = new HashSet<>();

  Expectations(Region region, Cfg cfg) {
    this.region = region;
    this.cfg = cfg;
    current = region.entry();
    var backwards = new ArrayList<>(region.blocks());
    backwards.forEach(
        block -> block.instructions().forEach(instruction -> noteTests(block, instruction)));
    Collections.reverse(backwards);
    for (Block block : backwards) {
      current = block;
      for (int i = block.instructions().size() - 1; i >= 0; i--) {
        noteNeeds(block.instructions().get(i));
      }
    }
  }

  /** The values that it would pay to know more of. */
  Set<Register> candidates() {
    return needs.keySet();
  }

  /** The one kind that a value is expected to be of, or 0. */
  int kindOf(Value value) {
    Type type = value.type();
    int kinds = Kinds.whole(type.kinds());
    if (Kinds.isSingle(kinds)) {
      return kinds;
    }
    if (isOptionalField(value) && !usedAtOnce.contains(value)) {
      return 0;
    }
    int needed = needs.getOrDefault(value, 0) & kinds;
    int likely = needs.containsKey(value) ? Kinds.preferablyNotNull(type.likely()) : type.likely();
    if (likely == 0 || (!isTested(value) && alwaysNeeded.contains(value))) {
      likely = likely == 0 ? needed : needed & likely;
    } else if (needed != 0 && (needed & likely) == 0) {
      return 0;
    }
    return !tested.contains(value) && Kinds.isSingle(likely) && likely != Kinds.NULL ? likely : 0;
  }

  /** The same for an operand, which a test on the way may have settled. */
  int kindOf(Instruction instruction, int operand) {
    int kinds = Kinds.whole(instruction.type(operand).kinds());
    return Kinds.isSingle(kinds) ? kinds : kindOf(instruction.operand(operand));
  }

  /** Whether a container's parts are used as no record could be. */
  boolean hasNoRecords(Register container) {
    return withoutRecords.contains(container);
  }

  boolean isTested(Value value) {
    return tested.contains(value);
  }

  /** The arguments of a block parameter in the region; none for any other value. */
  List<Value> sources(Register value) {
    return value.definition() == null && region.defines(value) ? cfg.arguments(value) : List.of();
  }

  private void noteTests(Block block, Instruction instruction) {
    switch (instruction.op()) {
      case EQUAL -> {
        for (int i = 0; i < 2; i++) {
          if (instruction.type(1 - i).isOnly(Kinds.NULL)) {
            test(instruction.operand(i));
          }
        }
      }
      case KEY_AT -> keyed.add(instruction.operand(0));
      case IS_KIND, IS_IN, IS_CLASS -> {
        Instruction last = block.last();
        boolean isCheck =
            last.op() == Op.BRANCH
                && last.operand(0) == instruction.result()
                && last.exit().target().isCold();
        if (!isCheck) {
          test(instruction.operand(0));
        }
      }
      default -> {}
    }
  }

  /**
   * A null that the program wrote itself explains a test, and casts no doubt on sources without
   * one.
   */
  private void test(Value value) {
    if (value instanceof Register register && tested.add(register)) {
      sources(register).stream()
          .filter(source -> !isLikelyNull(value) || isLikelyNull(source))
          .forEach(this::test);
    }
  }

  private static boolean isLikelyNull(Value value) {
    return (value.type().likely() & Kinds.NULL) != 0;
  }

  /** Whether a value is a field that only some of the shapes at hand have. */
  static boolean isOptionalField(Value value) {
    Instruction read = Instruction.behind(value, Op.FIELD);
    String key = read == null ? null : read.text(1);
    return read != null
        && key != null
        && read.type(0).records().size() > 1
        && read.type(0).records().stream()
            .anyMatch(record -> !record.isException() && record.shape().slot(key) < 0);
  }

  private void noteNeeds(Instruction instruction) {
    if (instruction.op().isProjection()
        && instruction.op() != Op.KEY_AT
        && (kindOf(instruction.result()) & ~Kinds.OBJECT) != 0) {
      withoutRecords.add(instruction.operand(0));
    }
    switch (instruction.op()) {
      case SUBTRACT, MULTIPLY, DIVIDE, NEGATE, LESS, GREATER, AT_MOST, AT_LEAST, MATH ->
          needAll(instruction, Kinds.NUMBER);
      case ADD ->
          needAll(
              instruction, kindOf(instruction.result()) == Kinds.NUMBER ? Kinds.NUMBER : Kinds.ANY);
      case JOIN, PUSH, LENGTH, SLICE, SPLICE, SPLICE_ELEMENT -> needAll(instruction, Kinds.ANY);
      case EXPECT ->
          need(
              instruction.operand(0),
              Kinds.whole(instruction.attribute(Check.class).kinds()) & Kinds.ANY);
      case GUARD -> need(instruction.operand(0), instruction.attribute(Guess.class).kinds());
      case EQUAL -> {
        if (Instruction.behind(instruction.operand(1), Op.MAKE_ARRAY) != null) {
          need(instruction.operand(0), Kinds.ANY);
        }
      }
      case BRANCH, NOT -> need(instruction.operand(0), Kinds.BOOLEAN);
      case FIELD, DISPATCH -> need(instruction.operand(0), Kinds.OBJECT);
      case KEY_AT ->
          need(
              instruction.operand(0),
              kindOf(instruction.result()) == Kinds.NUMBER ? Kinds.ARRAY : Kinds.CONTAINER);
      case VALUE_AT ->
          need(
              instruction.operand(0),
              keyed.contains(instruction.operand(0)) ? Kinds.CONTAINER : Kinds.ARRAY);
      case INDEX, REACH, CHECK_SET, OPEN, SET, FORGET -> noteAccess(instruction);
      default -> {}
    }
  }

  private void noteAccess(Instruction access) {
    int key = kindOf(access, 1);
    // What is indexed by a Number may be text, unless its part is used as no character could be.
    boolean mayBeText = access.op() == Op.INDEX && (kindOf(access.result()) & ~Kinds.STRING) == 0;
    int indexed = Kinds.ARRAY | (mayBeText ? Kinds.STRING : 0);
    need(
        access.operand(0),
        key == Kinds.NUMBER
            ? indexed
            : key == Kinds.STRING ? Kinds.OBJECT : Kinds.CONTAINER | Kinds.STRING);
    int container = kindOf(access, 0);
    need(
        access.operand(1),
        container == Kinds.OBJECT ? Kinds.STRING : container != 0 ? Kinds.NUMBER : Kinds.ANY);
    if (access.op() == Op.SET
        && container == Kinds.ARRAY
        && access.type(0).expectedLayout() != Layout.BOXED) {
      need(access.operand(2), Kinds.ANY);
    }
  }

  private void needAll(Instruction instruction, int kinds) {
    instruction.operands().forEach(operand -> need(operand, kinds));
  }

  private void need(Value value, int kinds) {
    need(value, kinds, current);
  }

  /** The user is the block that needs it, or that passes it on; null if a branch does that. */
  private void need(Value value, int kinds, @Nullable Block user) {
    if (user != null
        && isOptionalField(value)
        && !cfg.isBehindBranch(user, ((Register) value).block())) {
      usedAtOnce.add(value);
    }
    if (value instanceof Register register) {
      if (Kinds.isSingle(kinds)
          && !Kinds.isSingle(register.type().likely())
          && register.definition() != null
          && !cfg.isBehindBranch(current, register.block())) {
        alwaysNeeded.add(register);
      }
      Integer before = needs.get(register);
      int after = before == null ? kinds : before & kinds;
      if (before == null || before != after) {
        needs.put(register, after);
        for (Cfg.Arrival way :
            sources(register).isEmpty() ? List.<Cfg.Arrival>of() : cfg.arrivals(register.block())) {
          need(
              way.argument(register), kinds, way.from().last().op() == Op.JUMP ? way.from() : null);
        }
      }
    }
  }
}
