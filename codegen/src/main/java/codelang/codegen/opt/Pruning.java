package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Cases;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;

/** Removes what inference found cannot happen, and puts constants where it found them. */
public final class Pruning {
  private Pruning() {}

  public static void run(Function function) {
    for (Block block : List.copyOf(function.blocks())) {
      pruneInstructions(block);
      pruneEdges(function, block);
    }
    new Cfg(function);
  }

  private static void pruneInstructions(Block block) {
    List<Instruction> instructions = block.instructions();
    for (int i = 0; i < instructions.size(); i++) {
      Instruction instruction = instructions.get(i);
      for (int operand = 0; operand < instruction.operands().size(); operand++) {
        Type type = instruction.type(operand);
        if (type.isNothing()) {
          instructions.subList(i, instructions.size()).clear();
          block.add(Instruction.of(Op.UNREACHABLE, null));
          return;
        }
        instruction.operands().set(operand, simplest(instruction.operand(operand), type));
      }
      for (Edge edge : instruction.edges()) {
        edge.arguments().replaceAll(argument -> simplest(argument, argument.type()));
      }
    }
  }

  private static Value simplest(Value value, Type type) {
    if (value instanceof Constant) {
      return value;
    }
    return switch (type.kinds()) {
      case Kinds.NULL -> type.likely() == 0 ? Constant.MISSING : Constant.NULL;
      case Kinds.TRUE -> Constant.TRUE;
      case Kinds.FALSE -> Constant.FALSE;
      // A use of a zero stays, to show that a guess about its sign is relied on.
      case Kinds.NUMBER ->
          type.numbers().isConstant() && !type.numbers().hasZero()
              ? Constant.of(type.numbers().low())
              : value;
      default -> value;
    };
  }

  private static void pruneEdges(Function function, Block block) {
    Instruction last = block.last();
    if (last.op() == Op.ANCHOR && !last.next().isPossible()) {
      block.replaceLast(Instruction.of(Op.UNREACHABLE, null));
    } else if (last.hasExit()) {
      if (!last.next().isPossible()) {
        Block nowhere = function.newBlock(true);
        nowhere.add(Instruction.of(Op.UNREACHABLE, null));
        last.next().redirect(nowhere);
      }
      if (!last.exit().isPossible()) {
        block.dropExit();
      }
    } else if (!last.edges().isEmpty()) {
      if (last.op() == Op.DISPATCH) {
        dropCases(last);
      }
      last.edges().removeIf(edge -> !edge.isPossible());
      if (last.edges().isEmpty()) {
        block.replaceLast(Instruction.of(Op.UNREACHABLE, null));
      } else if (last.edges().size() == 1) {
        block.replaceLast(Instruction.jump(last.edges().get(0)));
      }
    }
  }

  /** If no other class can come, the last case that is left takes over as the default. */
  private static void dropCases(Instruction dispatch) {
    List<String> classes = dispatch.attribute(Cases.class).classes();
    var kept = new ArrayList<String>();
    for (int i = 0; i < classes.size(); i++) {
      if (dispatch.edges().get(i).isPossible()) {
        kept.add(classes.get(i));
      }
    }
    if (!kept.isEmpty() && !dispatch.edges().get(classes.size()).isPossible()) {
      kept.remove(kept.size() - 1);
    }
    dispatch.setAttribute(new Cases(kept));
  }
}
