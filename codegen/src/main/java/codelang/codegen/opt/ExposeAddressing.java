package codelang.codegen.opt;

import codelang.codegen.analysis.Loop;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Type;
import java.util.List;

/**
 * Makes the search for a part an instruction of its own, which several accesses can then share. A
 * computed key is hashed once for a read and a write, and a loop asks only once where the elements
 * of an unchanged Array or String are.
 *
 * <pre>
 * %2 = index counts%0, key%1            %5 = find counts%0, key%1
 * %3 = add %2, 1                   =>   %2 = index_found counts%0, key%1, %5
 * %4 = set counts%0, key%1, %3          %4 = set_found counts%0, key%1, (%2 + 1), %5
 * </pre>
 */
public final class ExposeAddressing {
  private ExposeAddressing() {}

  public static void run(FunctionContext context) {
    boolean changed = KeyLookups.expose(context);
    // Outer loops come first, so a read is prepared before the outermost that leaves its operand
    // alone.
    for (Loop loop : context.loops()) {
      Block preheader = loop.preheader(context.cfg());
      if (preheader != null
          && !loop.header().isCold()
          && loop.latches().stream().noneMatch(Block::isCold)) {
        for (Block block : loop.blocks()) {
          for (Instruction read : block.isCold() ? List.<Instruction>of() : block.instructions()) {
            changed |= isSteadyRead(read, loop) && prepare(read, preheader, context.function());
          }
        }
      }
    }
    if (changed) {
      context.instructionsChanged();
    }
  }

  private static boolean isSteadyRead(Instruction read, Loop loop) {
    return (read.op() == Op.INDEX || read.op() == Op.VALUE_AT || read.op() == Op.FIELD_AT)
        && !read.hasExit()
        && !(read.operand(0) instanceof Register whole && loop.contains(whole.block()))
        && read.operand(1).type().isInteger();
  }

  private static boolean prepare(Instruction read, Block preheader, Function function) {
    Value whole = read.operand(0);
    Value index = read.operand(1);
    if (whole.type().isOnly(Kinds.STRING)) {
      Value access = append(preheader, function, Op.DIRECT_LENGTH, whole);
      Value address = append(preheader, function, Op.DIRECT_ADDRESS, whole, access);
      read.become(
          Op.CHARACTER_VIA, read.op() == Op.VALUE_AT, List.of(whole, index, access, address));
      return true;
    }
    if (whole.type().isOnly(Kinds.ARRAY) && read.op() != Op.INDEX) {
      Value address = append(preheader, function, Op.ADDRESS, whole);
      read.become(
          read.op() == Op.VALUE_AT ? Op.VALUE_VIA : Op.FIELD_VIA,
          read.attribute(),
          List.of(whole, index, address));
      return true;
    }
    return false;
  }

  /** Value numbering leaves one of those that are alike. */
  private static Value append(Block block, Function function, Op op, Value... operands) {
    Register result = function.newRegister();
    result.setType(Type.of(Numbers.SAFE));
    block.addBeforeLast(Instruction.defining(result, op, null, operands));
    return result;
  }
}
