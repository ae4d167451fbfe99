package codelang.codegen.opt;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Check;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.pass.ProgramContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Settles how handlers count their unfinished invocations. Lowering starts each with an {@code
 * enter}, which only one on a cycle of calls needs. One that calls only itself counts in a
 * parameter.
 *
 * <pre>
 * b0(n%0):                      b0(n%0, depth%3):
 *     enter[Down]         =>        %4 = less depth%3, 64
 *     %2 = call[Down] %1            expect[DEPTH] %4, "Down"
 *                                   %2 = call[Down] %1, (depth%3 + 1)
 * </pre>
 */
public final class CountDepth {
  private static final int MAX_DEPTH = 64;

  /** In a chain of calls without a cycle, every so many check the stack all the same. */
  private static final int UNCHECKED_CALLS = 16;

  private CountDepth() {}

  /** Removes the counts that the call graph shows to be needless. */
  public static void prune(ProgramContext program) {
    CallGraph graph = program.callGraph();
    var unchecked = new HashMap<Function, Integer>();
    for (Function function : graph.calleesFirst()) {
      int below = 0;
      for (Function callee : graph.callees(function)) {
        below = Math.max(below, unchecked.getOrDefault(callee, 0));
      }
      Block start = start(function);
      if (start == null) {
        unchecked.put(function, below);
      } else if (!graph.isRecursive(function) && below < UNCHECKED_CALLS) {
        unchecked.put(function, below + 1);
        Instruction enter = start.last();
        start.dropExit();
        start.instructions().remove(enter);
        program.of(function).edgesChanged();
      }
    }
  }

  /** Completes those that are left, with a counter or, if that is enough, a parameter. */
  public static void complete(ProgramContext program) {
    prune(program);
    CallGraph graph = program.callGraph();
    int functions = program.ir().functions().size();
    for (Function function : graph.calleesFirst()) {
      Block start = start(function);
      if (start != null && graph.isOnlySelfRecursive(function)) {
        countInParameter(program.ir(), function, start.last());
        program.of(function).instructionsChanged();
      } else {
        countInGlobal(program.of(function));
      }
    }
    if (program.ir().functions().size() > functions) {
      program.signaturesChanged();
    }
  }

  private static @Nullable Block start(Function function) {
    return function.entry().last().op() == Op.ENTER ? function.entry() : null;
  }

  /** Completes a function's count, if it has one, with a counter. */
  public static void countInGlobal(FunctionContext context) {
    Block start = start(context.function());
    if (start == null) {
      return;
    }
    Instruction enter = start.last();
    for (Block block : context.function().blocks()) {
      Op last = block.last().op();
      if ((last == Op.RETURN || last == Op.ESCAPE) && block != enter.exit().target()) {
        block.addBeforeLast(Instruction.of(Op.LEAVE, enter.attribute()));
      }
    }
    context.instructionsChanged();
  }

  /** Other callers go through a new function, which checks the stack and starts the count. */
  private static void countInParameter(Program program, Function function, Instruction enter) {
    Constant name = Constant.of(enter.attribute(String.class));
    var outer = new Function(function.name() + " from outside", Function.Role.HANDLER);
    var out = new Builder(outer).at(enter.site());
    var arguments = new ArrayList<Value>();
    for (Register parameter : function.parameters()) {
      outer.parameters().add(outer.newRegister(parameter.name()));
    }
    arguments.addAll(outer.parameters());
    arguments.add(Constant.of(0));
    out.perform(Op.EXPECT, Check.STACK, out.value(Op.HAS_STACK), name);
    out.tailCall(function, arguments);
    outer.sortBlocks();

    Register depth = function.newRegister("depth");
    Register allowed = function.newRegister();
    Register deeper = function.newRegister();
    function.parameters().add(depth);
    function
        .entry()
        .addBeforeLast(Instruction.defining(allowed, Op.LESS, null, depth, Constant.of(MAX_DEPTH)));
    enter.become(Op.EXPECT, Check.DEPTH, List.of(allowed, name));
    enter
        .next()
        .target()
        .instructions()
        .add(0, Instruction.defining(deeper, Op.ADD, null, depth, Constant.of(1)));
    for (Function caller : program.functions()) {
      for (Block block : caller.blocks()) {
        for (Instruction instruction : block.instructions()) {
          if (instruction.attribute() == function && caller != function) {
            instruction.setAttribute(outer);
          } else if (instruction.attribute() == function && instruction.op() == Op.CALL) {
            instruction.operands().add(deeper);
            instruction.setOperandTypes(null);
          }
        }
      }
    }
    program.functions().add(program.functions().indexOf(function), outer);
  }
}
