package codelang.codegen.opt;

import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Records;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Tier;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.type.RecordType;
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
 * Scalar replacement across calls. A handler returns the fields of its usual answer instead of the
 * record. Each caller makes that again, and value numbering removes it from those that only read
 * it. Answers of other shapes leave by the call's exit, as Exceptions do.
 *
 * <pre>
 * b1: return make_record[Found{x, y}] %0, %1        b1: return %0, %1
 * b2: return make_record[Missing{}]            =>   b2: escape make_record[Missing{}]
 * </pre>
 */
public final class SplitAnswers {
  private static final int MOST_FIELDS = 8;

  private record Call(Function caller, Instruction instruction) {}

  /** The shape that is returned as its fields, and whether every answer has it. */
  private record Usual(Shape shape, boolean isOnly) {}

  private final Map<Function, List<Call>> calls = new HashMap<>();
  private final ProgramContext program;
  private final Map<Function, Usual> split = new LinkedHashMap<>();

  private SplitAnswers(ProgramContext program) {
    this.program = program;
  }

  public static void run(ProgramContext program) {
    var pass = new SplitAnswers(program);
    for (Function caller : program.ir().functions()) {
      caller
          .instructions(Op.CALL)
          .forEach(
              call -> pass.callsOf(call.attribute(Function.class)).add(new Call(caller, call)));
    }
    List<Function> order = program.callGraph().calleesFirst();
    for (int i = order.size() - 1; i >= 0; i--) {
      pass.consider(order.get(i));
    }
    pass.rewrite();
  }

  private List<Call> callsOf(Function function) {
    return calls.computeIfAbsent(function, key -> new ArrayList<>());
  }

  private void consider(Function function) {
    if (!function.isHot() || function.role().isRoot()) {
      return;
    }
    Type answers = function.resultTypes().get(0);
    Shape only = answers.onlyShape();
    if (only == null
        && (function.tier() != Tier.SPECULATED
            || !answers.isClosed()
            || answers.records().stream()
                .anyMatch(record -> Shape.EXCEPTION_CLASS.equals(record.shape().className())))) {
      return;
    }
    Shape best = null;
    int mostReads = 0;
    for (RecordType record : answers.records()) {
      Shape shape = record.shape();
      int reads = 0;
      for (Call call : callsOf(function)) {
        reads += reads(call.caller(), call.instruction().result(), shape, new HashSet<>());
      }
      if (reads > mostReads
          && shape.size() - shape.firstField() <= MOST_FIELDS
          && (only != null || makes(function, shape))) {
        best = shape;
        mostReads = reads;
      }
    }
    if (best != null) {
      split.put(function, new Usual(best, only != null));
    }
  }

  /**
   * A constant costs nothing to make, and a record that the function only hands on exists anyway.
   */
  private static boolean makes(Function function, Shape shape) {
    return function.instructions(Op.MAKE_RECORD).stream()
        .anyMatch(
            make ->
                shape.equals(make.attribute())
                    && make.operands().stream().anyMatch(Register.class::isInstance));
  }

  /** How many uses of an answer would need no record if it had a shape. To ignore it is one. */
  private int reads(Function caller, Register answer, Shape shape, Set<Register> seen) {
    List<Uses.Use> all = program.of(caller).uses().of(answer);
    int reads = all.isEmpty() ? 1 : 0;
    for (Uses.Use use : all) {
      Register parameter = use.parameter();
      if (parameter != null) {
        reads += seen.add(parameter) ? reads(caller, parameter, shape, seen) : 0;
      } else if (use.is(Op.FIELD, 0)
          ? shape.keys().contains(use.instruction().text(1))
          : (use.is(Op.RETURN, 0)
              && split.containsKey(caller)
              && split.get(caller).shape().equals(shape))) {
        reads++;
      }
    }
    return reads;
  }

  private void rewrite() {
    var changed = new LinkedHashSet<>(split.keySet());
    split.keySet().forEach(callee -> callsOf(callee).forEach(call -> changed.add(call.caller())));
    for (Function function : changed) {
      int blocks = function.blockCount();
      for (Block block : List.copyOf(function.blocks())) {
        // From the end, since what follows a call may move to another block.
        for (int i = block.instructions().size() - 1; i >= 0; i--) {
          rewrite(function, block, i);
        }
      }
      FunctionContext context = program.of(function);
      if (function.blockCount() == blocks) {
        context.instructionsChanged();
      } else {
        context.edgesChanged();
        DeadCode.run(context);
        JumpThreading.run(context);
      }
    }
    split.forEach(
        (function, usual) ->
            function.setResultTypes(
                Collections.nCopies(usual.shape().size() - usual.shape().firstField(), Type.ANY)));
  }

  private void rewrite(Function function, Block block, int index) {
    Instruction it = block.instructions().get(index);
    Usual usual =
        split.get(it.op() == Op.RETURN ? function : it.op() == Op.CALL ? it.attribute() : null);
    if (usual == null) {
      return;
    } else if (it.op() == Op.RETURN) {
      returnFields(function, block, usual);
    } else if (usual.isOnly()) {
      Instruction make = receiveFields(function, it, it.result(), usual.shape());
      (it.hasExit() ? it.next().target() : block)
          .instructions()
          .add(it.hasExit() ? 0 : index + 1, make);
    } else {
      receiveEither(function, block, index, usual.shape());
    }
  }

  private static void returnFields(Function function, Block block, Usual usual) {
    Instruction last = block.last();
    Value answer = last.operand(0);
    Block returning = block;
    if (last.type(0).ofShape(usual.shape()).isNothing() && !usual.isOnly()) {
      last.setOp(Op.ESCAPE);
      return;
    } else if (last.type(0).onlyShape() == null && !usual.isOnly()) {
      returning = function.split(block, block.instructions().size() - 1);
      var out = new Builder(function, block);
      Block other = out.newBlock();
      other.add(Instruction.of(Op.ESCAPE, null, answer).at(last.site()));
      out.branch(out.value(Op.IS_SHAPE, usual.shape(), List.of(answer)), returning, other);
    }
    last.become(
        Op.RETURN, null, Records.readFields(function, returning, last, answer, usual.shape()));
  }

  /** Has a call give fields, and returns the instruction that makes a record of them. */
  private static Instruction receiveFields(
      Function caller, Instruction call, Register record, Shape shape) {
    call.results().clear();
    call.results().addAll(Records.newFields(caller, shape));
    return Records.make(record, shape, call.results());
  }

  /** Both of the call's edges lead on to what followed it, unless the exit is an Exception's. */
  private static void receiveEither(Function caller, Block block, int index, Shape shape) {
    Instruction call = block.instructions().get(index);
    Block join = call.hasExit() ? call.next().target() : caller.split(block, index + 1);
    Block failure = call.hasExit() ? call.exit().target() : null;
    join.parameters().add(call.result());

    Block usual = caller.newBlock(block.isCold());
    usual.add(receiveFields(caller, call, caller.newRegister(), shape));
    usual.add(Instruction.jump(new Edge(join, usual.last().results())));

    Block exit = caller.newBlock(block.isCold());
    var out = new Builder(caller, exit).at(call.site());
    Register caught = out.value(Op.CAUGHT, call.attribute(), List.of());
    if (failure != null) {
      Block other = out.newBlock();
      failure.instructions().get(0).becomeCopyOf(caught);
      out.branch(out.value(Op.IS_CLASS, Shape.EXCEPTION_CLASS, List.of(caught)), failure, other);
      out.continueIn(other);
    }
    out.current().add(Instruction.jump(new Edge(join, List.of(caught))));
    call.edges().clear();
    call.edges().addAll(List.of(new Edge(usual), new Edge(exit)));
  }
}
