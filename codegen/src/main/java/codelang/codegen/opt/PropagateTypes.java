package codelang.codegen.opt;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Cases;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Infers types, puts constants where they were found and removes what cannot happen. This is sparse
 * conditional constant propagation, over the whole program and with types for its lattice.
 *
 * <pre>
 * %1 = length array%0
 * %2 = less %1, 0          =>    jump -> b2
 * branch %2 -> b1, b2
 * </pre>
 */
public final class PropagateTypes {
  private final Function function;
  private boolean changedOperands;
  private boolean changedEdges;

  private PropagateTypes(Function function) {
    this.function = function;
  }

  /** Starts from nothing, and so finds the narrowest types. */
  public static void afresh(ProgramContext program) {
    program.inferTypes(true).forEach(PropagateTypes::prune);
    program.callsChanged();
  }

  /** Covers only the functions that have changed. */
  public static void update(ProgramContext program) {
    program.inferTypes(false).forEach(PropagateTypes::prune);
  }

  static void update(FunctionContext function) {
    function.program().inferTypes(function).forEach(PropagateTypes::prune);
  }

  private static void prune(FunctionContext context) {
    var pass = new PropagateTypes(context.function());
    for (Block block : List.copyOf(context.function().blocks())) {
      pass.pruneInstructions(block);
      pass.pruneEdges(block);
    }
    if (pass.changedEdges || pass.changedOperands) {
      context.keepingTypes(
          pass.changedEdges ? context::edgesChanged : context::instructionsChanged);
      DeadCode.run(context);
    }
  }

  private void pruneInstructions(Block block) {
    List<Instruction> instructions = block.instructions();
    for (int i = 0; i < instructions.size(); i++) {
      Instruction instruction = instructions.get(i);
      for (int operand = 0; operand < instruction.operands().size(); operand++) {
        Type type = instruction.type(operand);
        if (type.isNothing()) {
          instructions.subList(i, instructions.size()).clear();
          block.add(Instruction.of(Op.UNREACHABLE, null));
          changedEdges = true;
          return;
        }
        instruction.operands().set(operand, simplest(instruction.operand(operand), type));
      }
      for (Edge edge : instruction.edges()) {
        edge.arguments().replaceAll(argument -> simplest(argument, argument.type()));
      }
    }
  }

  private Value simplest(Value value, Type type) {
    Value constant = value instanceof Constant ? value : constantFor(value, type);
    changedOperands |= constant != value;
    return constant;
  }

  /** The one value of a type, or else the value as it is. */
  private static Value constantFor(Value value, Type type) {
    return switch (type.kinds()) {
      case Kinds.NULL -> type.likely() == 0 ? Constant.MISSING : Constant.NULL;
      case Kinds.TRUE -> Constant.TRUE;
      case Kinds.FALSE -> Constant.FALSE;
      // A use of a zero stays, to show that a guess about its sign is relied on.
      case Kinds.NUMBER ->
          type.numbers().isConstant() && !type.numbers().hasZero()
              ? Constant.of(type.numbers().low())
              : value;
      default -> {
        String text = type.isOnly(Kinds.CHAR | Kinds.LITERAL) ? type.texts().only() : null;
        yield text == null ? value : Constant.of(text);
      }
    };
  }

  private void pruneEdges(Block block) {
    Instruction last = block.last();
    if (last.op() != Op.DISPATCH || last.edges().size() > 1) {
      boolean allPossible = true;
      for (Edge edge : last.edges()) {
        allPossible &= edge.isPossible();
      }
      if (allPossible) {
        return;
      }
    }
    changedEdges = true;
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
