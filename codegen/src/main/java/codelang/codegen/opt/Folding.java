package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Guess;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Shape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Reads through literals, so that a record which is only taken apart is never made, and computes
 * nothing twice on one path.
 */
public final class Folding implements Cfg.Visitor {
  private final Cfg cfg;
  private final Map<List<Object>, Instruction> available = new HashMap<>();
  private final Deque<List<List<Object>>> addedInScope = new ArrayDeque<>();

  private Folding(Function function) {
    cfg = new Cfg(function);
  }

  public static void run(Function function) {
    Cleanup.run(function);
    var pass = new Folding(function);
    pass.cfg.walk(pass);
    Cleanup.run(function);
  }

  @Override
  public void enter(Block block) {
    addedInScope.push(new ArrayList<>(0));
    Cfg.Arrival arrival = cfg.onlyArrival(block);
    if (arrival != null
        && arrival.from().last().hasExit()
        && arrival.edge() == arrival.from().last().next()) {
      remember(arrival.from().last());
    }
    for (int i = 0; i < block.instructions().size(); i++) {
      Instruction instruction = block.instructions().get(i);
      instruction.replaceUses(Folding::uncopied);
      if (fold(block, instruction) || reuse(instruction)) {
        if (instruction.hasExit()) {
          block.dropExit();
        }
      } else if (!instruction.hasExit()) {
        remember(instruction);
      }
    }
  }

  @Override
  public void leave(Block block) {
    addedInScope.pop().forEach(available::remove);
  }

  private static Value uncopied(Value value) {
    Instruction copy = Instruction.behind(value, Op.COPY);
    return copy == null ? value : copy.operand(0);
  }

  /** Making a container twice is often cheaper than sharing it, which rules out update in place. */
  private static boolean isWorthReusing(Instruction instruction) {
    Op op = instruction.op();
    return op.isPure()
        && op != Op.COPY
        && (op.isProjection()
            || op == Op.GUARD
            || op == Op.FIND
            || op == Op.JOIN
            || instruction.results().isEmpty()
            || instruction.isScalar());
  }

  private static List<Object> key(Instruction instruction) {
    var key = new ArrayList<Object>(instruction.operands());
    key.add(instruction.op());
    key.add(Objects.requireNonNullElse(instruction.attribute(), ""));
    return key;
  }

  private void remember(Instruction instruction) {
    if (isWorthReusing(instruction)) {
      List<Object> key = key(instruction);
      if (available.putIfAbsent(key, instruction) == null) {
        addedInScope.getFirst().add(key);
      }
    }
  }

  private boolean reuse(Instruction instruction) {
    Instruction earlier = isWorthReusing(instruction) ? available.get(key(instruction)) : null;
    if (earlier != null && !instruction.results().isEmpty()) {
      instruction.becomeCopyOf(earlier.result());
    }
    return earlier != null;
  }

  /** Says whether the instruction is now one that cannot exit. */
  private static boolean fold(Block block, Instruction instruction) {
    if (instruction.operands().isEmpty() || instruction.op().hasEffect()) {
      return false;
    }
    Instruction literal = Instruction.behind(instruction.operand(0), Op.MAKE_RECORD);
    if (literal != null) {
      return foldRecord(
          block, instruction, literal.attribute(Shape.class), new ArrayList<>(literal.operands()));
    }
    Instruction set = Instruction.behind(instruction.operand(0), Op.SET);
    if (set != null
        && instruction.op().isProjection()
        && instruction.op() != Op.KEY_AT
        && Aliases.isSameIndex(set.operand(1), instruction.operand(1))) {
      instruction.becomeCopyOf(set.operand(2));
      return true;
    }
    int length = instruction.op() == Op.LENGTH ? constantLength(instruction.operand(0)) : -1;
    if (length >= 0) {
      instruction.becomeCopyOf(Constant.of(length));
    }
    return length >= 0;
  }

  /** The length of a literal, or -1. */
  private static int constantLength(Value value) {
    Instruction array = Instruction.behind(value, Op.MAKE_ARRAY);
    return array != null
        ? array.operands().size()
        : value instanceof Constant.Text text ? text.length() : -1;
  }

  private static boolean foldRecord(
      Block block, Instruction instruction, Shape shape, List<Value> slots) {
    String key = instruction.operands().size() > 1 ? instruction.text(1) : null;
    int slot = key == null ? -1 : shape.slot(key);
    boolean isField = slot >= shape.firstField();
    Op op = instruction.op();
    if ((op == Op.FIELD || op == Op.INDEX || (op == Op.REACH && slot >= 0)) && key != null) {
      instruction.becomeCopyOf(slot < 0 ? Constant.MISSING : slots.get(slot));
    } else if (op == Op.GUARD && shape.equals(instruction.attribute(Guess.class).shape())) {
      instruction.becomeCopyOf(instruction.operand(0));
    } else if (op == Op.SET && isField) {
      slots.set(slot, instruction.operand(2));
      instruction.become(Op.MAKE_RECORD, shape, slots);
    } else if ((op == Op.OPEN || op == Op.FORGET) && isField) {
      Value part = slots.set(slot, Constant.MISSING);
      if (op == Op.OPEN) {
        int position = block.instructions().indexOf(instruction);
        block
            .instructions()
            .add(position + 1, Instruction.copy(instruction.results().remove(1), part));
        block.claim();
      }
      instruction.become(Op.MAKE_RECORD, shape, slots);
    } else if (op == Op.SET && key != null && !key.equals(Shape.CLASS_KEY)) {
      slots.add(instruction.operand(2));
      instruction.become(Op.MAKE_RECORD, shape.with(key), slots);
    } else {
      return false;
    }
    return true;
  }
}
