package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Loop;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Records;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Shape;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Passes a record round a loop, or across a join, as its fields, if hot code makes it and then only
 * reads and sets those.
 */
final class SplitParameters {
  private static final int MOST_FIELDS = 16;

  private final Function function;
  private final Cfg cfg;
  private final Uses uses;

  private SplitParameters(FunctionContext context) {
    function = context.function();
    cfg = context.cfg();
    uses = context.uses();
  }

  /** Says whether it split any. */
  static boolean run(FunctionContext context) {
    var chosen = new LinkedHashMap<Register, Shape>();
    for (Block block : context.hotBlocks()) {
      for (Register parameter : block.parameters()) {
        Shape shape = parameter.type().onlyShape();
        if (shape != null
            && shape.size() <= MOST_FIELDS
            && new SplitParameters(context).isWorthIt(parameter)) {
          chosen.put(parameter, shape);
        }
      }
    }
    chosen.forEach((parameter, shape) -> split(context, parameter, shape));
    return !chosen.isEmpty();
  }

  private boolean isWorthIt(Register parameter) {
    return isFast(parameter.block())
        && isFresh(parameter, new HashSet<>())
        && isUsed(parameter, new HashSet<>())
        && staysHere(parameter, Loop.at(parameter.block(), cfg), new HashSet<>());
  }

  /**
   * Whether the program uses a record. One that is only carried along, as a field of another that
   * was split, may be the placeholder of a part that was forgotten, which has no fields to read.
   */
  private boolean isUsed(Register record, Set<Register> seen) {
    return seen.add(record)
        && uses.of(record).stream()
            .anyMatch(
                use -> {
                  Register parameter = use.parameter();
                  return parameter != null
                      ? isUsed(parameter, seen)
                      : use.instruction().op() != Op.MAKE_RECORD;
                });
  }

  /** A join with the generic copy gains nothing, since that keeps its records whole. */
  private boolean isFast(Block block) {
    return block != function.entry()
        && cfg.arrivals(block).stream().noneMatch(arrival -> arrival.from().isCold());
  }

  /** Whether a value may have just been made or changed. */
  private boolean isFresh(Value value, Set<Register> seen) {
    if (!(value instanceof Register register) || !seen.add(register)) {
      return false;
    }
    Instruction definition = register.definition();
    if (definition != null) {
      return definition.op() == Op.MAKE_RECORD || definition.op() == Op.SET;
    }
    return isFast(register.block())
        && cfg.arguments(register).stream().anyMatch(argument -> isFresh(argument, seen));
  }

  /** What needs it whole after its loop, if it has one, makes it only once. */
  private boolean staysHere(Register record, @Nullable Loop loop, Set<Register> seen) {
    if (!seen.add(record)) {
      return true;
    }
    for (Uses.Use use : uses.of(record)) {
      Register parameter = use.parameter();
      Instruction user = use.instruction();
      boolean stays;
      Block place = parameter == null ? use.block() : parameter.block();
      if (use.isCold() || use.is(Op.FIELD, 0) || (loop != null && !loop.contains(place))) {
        stays = true;
      } else if (parameter != null) {
        stays =
            !isFast(parameter.block())
                || (parameter.type().onlyShape() != null && staysHere(parameter, loop, seen));
      } else if (user.op() == Op.MAKE_RECORD) {
        stays = isOnlyForColdCode(user.result());
      } else {
        boolean updates = use.is(Op.SET, 0) || use.is(Op.OPEN, 0) || use.is(Op.FORGET, 0);
        stays = updates && user.text(1) != null && staysHere(user.result(), loop, seen);
      }
      if (!stays) {
        return false;
      }
    }
    return true;
  }

  private boolean isOnlyForColdCode(Register record) {
    return uses.of(record).stream()
        .allMatch(
            use ->
                use.isCold()
                    || (use.edge() == null
                        && use.instruction().op() == Op.MAKE_RECORD
                        && isOnlyForColdCode(use.instruction().result())));
  }

  private static void split(FunctionContext context, Register parameter, Shape shape) {
    Function function = context.function();
    Block block = parameter.block();
    int index = block.parameters().indexOf(parameter);
    for (Cfg.Arrival arrival : context.cfg().arrivals(block)) {
      Block from =
          arrival.from().last().op() == Op.JUMP
              ? arrival.from()
              : function.splitEdge(arrival.from(), arrival.edge());
      List<Value> arguments = from.last().next().arguments();
      arguments.addAll(
          Records.readFields(function, from, from.last(), arguments.remove(index), shape));
    }
    List<Register> fields = Records.newFields(function, shape);
    block.parameters().remove(index);
    block.parameters().addAll(fields);
    block.instructions().add(0, Records.make(parameter, shape, fields));
    context.edgesChanged();
  }
}
