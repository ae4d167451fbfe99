package codelang.codegen.opt;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Records;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Packing;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads an inline record as its fields, and makes it from those. Value numbering then removes the
 * record wherever it is only taken apart, or changed and put back.
 */
final class UnpackElements {
  private final Function function;

  private UnpackElements(Function function) {
    this.function = function;
  }

  /** Says whether it found any. */
  static boolean run(Function function) {
    boolean found = false;
    var pass = new UnpackElements(function);
    for (Block block : List.copyOf(function.blocks())) {
      // From the end, since what follows a read may move to another block.
      for (int i = block.instructions().size() - 1; i >= 0 && !block.isCold(); i--) {
        if (packingRead(block.instructions().get(i)) instanceof Packing packing) {
          pass.unpack(block, i, packing);
          found = true;
        }
      }
    }
    return found;
  }

  private static Layout packingRead(Instruction read) {
    boolean isElement =
        (read.op() == Op.VALUE_AT || read.op() == Op.OPEN || read.op() == Op.INDEX)
            && !read.hasExit()
            && read.type(0).isOnly(Kinds.ARRAY)
            && read.type(1).isInteger();
    return isElement ? read.type(0).arrays().layout() : Layout.NONE;
  }

  private void unpack(Block block, int position, Packing packing) {
    Block rest = function.split(block, position + 1);
    Instruction read = block.instructions().remove(position);
    Value array = read.operand(0);
    Value index = read.operand(1);
    Builder out = new Builder(function, block).at(read.site());
    if (read.op() == Op.OPEN) {
      out.assign(read.result(), array);
    } else if (read.op() == Op.INDEX) {
      Value checked = out.certain(Op.OFFSET, index, Constant.of(0), out.certain(Op.LENGTH, array));
      Block present = out.newBlock();
      Block missing = out.newBlock();
      missing.add(Instruction.jump(new Edge(rest, List.of(Constant.MISSING))));
      out.branch(out.certain(Op.LESS, checked, Constant.of(0)), missing, present);
      out.continueIn(present);
    }
    var fields = new ArrayList<Value>();
    packing
        .eachField()
        .forEach(field -> fields.add(out.value(Op.FIELD_AT, field, read.operands())));
    Register record = function.newRegister();
    out.current().add(Records.make(record, packing.shape(), fields));
    out.current().add(Instruction.jump(new Edge(rest, List.of(record))));
    rest.parameters().add(read.results().get(read.results().size() - 1));
  }
}
