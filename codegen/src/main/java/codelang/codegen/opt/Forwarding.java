package codelang.codegen.opt;

import codelang.codegen.ir.Aliases;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Guess;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers a read from the instruction that made or updated its container. */
final class Forwarding {
  private Forwarding() {}

  /** Says whether it rewrote the instruction, which then cannot exit. */
  static boolean forward(Block block, Instruction instruction) {
    if (instruction.operands().isEmpty() || instruction.op().hasEffect()) {
      return false;
    }
    Value container = instruction.operand(0);
    Instruction literal = Instruction.behind(container, Op.MAKE_RECORD);
    if (literal != null) {
      return foldRecord(
          block, instruction, literal.attribute(Shape.class), new ArrayList<>(literal.operands()));
    }
    Value stored =
        instruction.op() == Op.LENGTH
            ? knownLength(container)
            : instruction.op().isProjection() && instruction.op() != Op.KEY_AT
                ? storedAt(container, instruction.operand(1))
                : null;
    if (stored != null) {
      instruction.becomeCopyOf(stored);
    }
    return stored != null;
  }

  /** The value that was last set under a key, if that is known. */
  private static @Nullable Value storedAt(Value container, Value key) {
    Instruction literal = Instruction.behind(container, Op.MAKE_ARRAY);
    if (literal != null
        && key instanceof Constant.Numeric index
        && key.type().isInteger()
        && index.value() >= 0
        && index.value() < literal.operands().size()) {
      return literal.operand((int) index.value());
    }
    Instruction set = Instruction.behind(container, Op.SET);
    if (set != null && Aliases.isSameIndex(set.operand(1), key)) {
      return set.operand(2);
    }
    // Going further back for a counted part would keep it alive, and shared, for longer.
    set = Instruction.behind(Aliases.beforeOtherKeys(container, key), Op.SET);
    return set != null && set.operand(1).equals(key) && !set.operand(2).type().mayBe(Kinds.COUNTED)
        ? set.operand(2)
        : null;
  }

  private static @Nullable Value knownLength(Value value) {
    Instruction array = Instruction.behind(value, Op.MAKE_ARRAY);
    Instruction count = Instruction.behind(value, Op.COUNT);
    if (array != null) {
      return Constant.of(array.operands().size());
    }
    return count != null
        ? count.operand(1)
        : value instanceof Constant.Text text ? Constant.of(text.length()) : null;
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
