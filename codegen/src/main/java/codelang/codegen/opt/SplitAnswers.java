package codelang.codegen.opt;

import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Records;
import codelang.codegen.ir.Register;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Scalar replacement across calls. A handler whose answers all have one shape returns their fields
 * instead. Each caller makes the record again, and value numbering removes it from those that only
 * read it.
 *
 * <pre>
 * %2 = make_record[{x, y}] %0, %1
 * return %2                          =>    return %0, %1
 * </pre>
 */
public final class SplitAnswers {
  private static final int MOST_FIELDS = 8;

  private record Call(Function caller, Block block, Instruction instruction) {}

  private final Map<Function, List<Call>> calls = new HashMap<>();
  private final ProgramContext program;
  private final Map<Function, Shape> split = new LinkedHashMap<>();

  private SplitAnswers(ProgramContext program) {
    this.program = program;
  }

  public static void run(ProgramContext program) {
    var pass = new SplitAnswers(program);
    program.ir().functions().forEach(pass::findCalls);
    List<Function> order = program.callGraph().calleesFirst();
    for (int i = order.size() - 1; i >= 0; i--) {
      pass.consider(order.get(i));
    }
    pass.split.forEach(pass::split);
    var changed = new LinkedHashSet<>(pass.split.keySet());
    pass.split
        .keySet()
        .forEach(callee -> pass.callsOf(callee).forEach(call -> changed.add(call.caller())));
    changed.forEach(function -> program.of(function).instructionsChanged());
  }

  private void findCalls(Function caller) {
    for (Block block : caller.blocks()) {
      for (Instruction instruction : block.instructions()) {
        if (instruction.op() == Op.CALL) {
          calls
              .computeIfAbsent(instruction.attribute(Function.class), key -> new ArrayList<>())
              .add(new Call(caller, block, instruction));
        }
      }
    }
  }

  private List<Call> callsOf(Function function) {
    return calls.getOrDefault(function, List.of());
  }

  private void consider(Function function) {
    Shape shape =
        function.isHot() && !function.role().isRoot()
            ? function.resultTypes().get(0).onlyShape()
            : null;
    if (shape != null && shape.size() - shape.firstField() <= MOST_FIELDS) {
      for (Call call : callsOf(function)) {
        if (isTakenApart(call.caller(), call.instruction().result(), new HashSet<>())) {
          split.put(function, shape);
        }
      }
    }
  }

  private boolean isTakenApart(Function caller, Register answer, Set<Register> seen) {
    List<Uses.Use> all = program.of(caller).uses().of(answer);
    for (Uses.Use use : all) {
      Register parameter = use.parameter();
      if (use.is(Op.FIELD, 0)
          || (use.is(Op.RETURN, 0) && split.containsKey(caller))
          || (parameter != null && seen.add(parameter) && isTakenApart(caller, parameter, seen))) {
        return true;
      }
    }
    return all.isEmpty();
  }

  private void split(Function function, Shape shape) {
    for (Block block : function.blocks()) {
      Instruction last = block.last();
      if (last.op() == Op.RETURN) {
        last.become(
            Op.RETURN, null, Records.readFields(function, block, last, last.operand(0), shape));
      }
    }
    function.setResultTypes(Collections.nCopies(shape.size() - shape.firstField(), Type.ANY));
    for (Call call : callsOf(function)) {
      Instruction instruction = call.instruction();
      List<Register> fields = Records.newFields(call.caller(), shape);
      Instruction make = Records.make(instruction.result(), shape, fields);
      instruction.results().clear();
      instruction.results().addAll(fields);
      if (instruction.hasExit()) {
        instruction.next().target().instructions().add(0, make);
      } else {
        List<Instruction> instructions = call.block().instructions();
        instructions.add(instructions.indexOf(instruction) + 1, make);
      }
    }
  }
}
