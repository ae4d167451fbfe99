package codelang.codegen.opt.simplify;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The instruction that rules are being tried on, and what they may do around it. */
final class Cursor {
  private final FunctionContext context;
  private Block block;
  private Instruction instruction;
  private boolean droppedExit;

  Cursor(FunctionContext context) {
    this.context = context;
    block = context.function().entry();
    instruction = block.last();
  }

  Cursor moveTo(Block nextBlock, Instruction next) {
    block = nextBlock;
    instruction = next;
    return this;
  }

  /** Its analyses may be from before the current sweep. */
  FunctionContext context() {
    return context;
  }

  Function function() {
    return context.function();
  }

  Block block() {
    return block;
  }

  boolean isHot() {
    return context.isHot(block);
  }

  /** Adds an instruction that cannot exit just before the current one, and gives its result. */
  Register insert(Op op, @Nullable Object attribute, Value... operands) {
    Register result = function().newRegister();
    block.addBefore(instruction, Instruction.defining(result, op, attribute, operands));
    block.claim();
    return result;
  }

  /**
   * Turns the current addition into a check, and has steps that cannot fail define its result.
   *
   * @param standIn fails to be added exactly when the right operand does
   */
  boolean checkThen(Value standIn, List<Instruction> steps) {
    Block after = instruction.hasExit() ? instruction.next().target() : block;
    after.instructions().addAll(after.instructions().indexOf(instruction) + 1, steps);
    after.claim();
    instruction.results().clear();
    return replace(instruction, Op.CHECK_ADD, null, instruction.operand(0), standIn);
  }

  /**
   * The instruction that defines a value, if it is an {@code op} and nothing else uses the value.
   */
  @Nullable Instruction onlyUsed(Value value, Op op) {
    Instruction definition = Instruction.behind(value, op);
    return definition != null && context.uses().of(definition.result()).size() == 1
        ? definition
        : null;
  }

  /** Drops the exit of an instruction that cannot fail, or whose failure another has taken over. */
  void absorb(Instruction earlier) {
    if (earlier.hasExit()) {
      context.cfg(); // It could not be built once an edge is gone.
      earlier.result().block().dropExit();
      droppedExit = true;
    }
  }

  boolean hasDroppedExit() {
    return droppedExit;
  }

  /** These two give true, as a rule that has applied does. */
  static boolean replace(Instruction instruction, Value value) {
    instruction.becomeCopyOf(value);
    return true;
  }

  static boolean replace(
      Instruction instruction, Op op, @Nullable Object attribute, Value... operands) {
    instruction.become(op, attribute, List.of(operands));
    return true;
  }
}
