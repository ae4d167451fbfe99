package codelang.codegen.opt;

import codelang.codegen.analysis.Heat;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Recognises {@code v[0, a) + x + v[b, length)}, which is how the language inserts into and removes
 * from Arrays and Strings, as one update that can be done in place.
 */
public final class Splicing {
  private final Function function;
  private final Uses uses;

  private Splicing(Function function) {
    this.function = function;
    uses = new Uses(function);
  }

  public static void run(Function function) {
    Set<Block> hot = Heat.hotBlocks(function);
    var pass = new Splicing(function);
    for (Block block : function.blocks()) {
      Instruction last = block.last();
      if (hot.contains(block) && last.op() == Op.JOIN) {
        pass.text(last);
      } else if (hot.contains(block) && last.op() == Op.ADD) {
        pass.array(block, last);
      }
    }
  }

  private void text(Instruction join) {
    int count = join.operands().size();
    if ((count == 2 || (count == 3 && join.type(1).isOnly(Kinds.SCALAR)))
        && join.type(0).isOnly(Kinds.STRING)) {
      splice(
          join,
          join.operand(0),
          count == 2 ? Constant.of("") : join.operand(1),
          join.operand(count - 1));
    }
  }

  private void array(Block block, Instruction add) {
    if (!add.type(0).isOnly(Kinds.ARRAY)) {
      return;
    }
    Instruction inner = onlyUsed(add.operand(0), Op.PUSH);
    inner = inner == null ? onlyUsed(add.operand(0), Op.ADD) : inner;
    if (inner != null
        && inner.op() == Op.ADD
        && !(inner.type(0).isOnly(Kinds.ARRAY) && inner.type(1).isOnly(Kinds.ARRAY))) {
      return;
    }
    boolean isArray = inner != null && inner.op() == Op.ADD;
    Register literal = function.newRegister();
    Value middle = inner != null && isArray ? inner.operand(1) : literal;
    if (splice(add, inner == null ? add.operand(0) : inner.operand(0), middle, add.operand(1))) {
      if (!isArray) {
        List<Value> elements = inner == null ? List.of() : List.of(inner.operand(1));
        block.addBeforeLast(
            new Instruction(Op.MAKE_ARRAY, Layout.NONE, elements, List.of(literal)));
      }
      if (inner != null && inner.hasExit()) {
        inner.result().block().dropExit();
      }
    }
  }

  private boolean splice(Instruction whole, Value first, Value middle, Value last) {
    Instruction head = onlyUsed(first, Op.SLICE);
    Instruction tail = onlyUsed(last, Op.SLICE);
    Instruction end = tail == null ? null : Instruction.behind(tail.operand(2), Op.LENGTH);
    if (head == null
        || tail == null
        || end == null
        || !head.operand(1).equals(Constant.of(0))
        || head.operand(0) != tail.operand(0)
        || head.operand(0) != end.operand(0)) {
      return false;
    }
    whole.become(
        Op.SPLICE, null, List.of(head.operand(0), head.operand(2), tail.operand(1), middle));
    return true;
  }

  private @Nullable Instruction onlyUsed(Value value, Op op) {
    Instruction definition = Instruction.behind(value, op);
    return definition != null && uses.of(definition.result()).size() == 1 ? definition : null;
  }
}
