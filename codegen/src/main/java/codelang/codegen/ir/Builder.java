package codelang.codegen.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Appends instructions to a function. Registers may be assigned more than once. */
public final class Builder {
  private final Function function;
  private Block current;
  private @Nullable Block failure;
  private @Nullable Site site;

  public Builder(Function function) {
    this(function, function.entry());
  }

  /** Goes on from an unfinished block. */
  public Builder(Function function, Block block) {
    this.function = function;
    current = block;
  }

  public Function function() {
    return function;
  }

  public Block current() {
    return current;
  }

  public void continueIn(Block block) {
    current = block;
  }

  public Block newBlock() {
    return function.newBlock(current.isCold());
  }

  public Block newColdBlock() {
    return function.newBlock(true);
  }

  /** Says where the instructions that follow come from. */
  public Builder at(@Nullable Site place) {
    site = place;
    return this;
  }

  /** Sends the failures that follow to a block; null restores the function's own. */
  public void failTo(@Nullable Block block) {
    failure = block;
  }

  /** The block that ends the function with the pending failure as its answer. */
  public Block failure() {
    if (failure == null) {
      failure = newColdBlock();
      Register exception = function.newRegister();
      failure.add(Instruction.defining(exception, Op.CAUGHT, null));
      failure.add(Instruction.of(Op.ESCAPE, null, exception));
    }
    return failure;
  }

  /** Adds an instruction that leaves for {@code exit}, if there is one, when it goes wrong. */
  public List<Register> add(
      Op op,
      @Nullable Object attribute,
      List<? extends Value> operands,
      int resultCount,
      @Nullable Edge exit) {
    var results = new ArrayList<Register>(resultCount);
    for (int i = 0; i < resultCount; i++) {
      results.add(function.newRegister());
      results.get(i).setType(op.form().evidentType());
    }
    add(new Instruction(op, attribute, operands, results).at(site), exit);
    return results;
  }

  public void add(Instruction instruction, @Nullable Edge exit) {
    current.add(instruction);
    if (exit != null) {
      current = newBlock();
      instruction.edges().add(new Edge(current));
      instruction.edges().add(exit);
    }
  }

  /** Adds an instruction with one result, which fails if its operation can. */
  public Register value(Op op, @Nullable Object attribute, List<? extends Value> operands) {
    return add(op, attribute, operands, 1, op.fails() ? new Edge(failure()) : null).get(0);
  }

  public Register value(Op op, Value... operands) {
    return value(op, null, List.of(operands));
  }

  /** Adds an instruction with one result, which is known to succeed. */
  public Register certain(Op op, Value... operands) {
    return add(op, null, List.of(operands), 1, null).get(0);
  }

  public Register guard(Value value, Guess guess, Edge exit) {
    Register result = add(Op.GUARD, guess, List.of(value), 1, exit).get(0);
    result.setType(guess.narrow(value.type()));
    return result;
  }

  /** Adds an instruction without results, which fails if its operation can. */
  public void perform(Op op, @Nullable Object attribute, Value... operands) {
    add(op, attribute, List.of(operands), 0, op.fails() ? new Edge(failure()) : null);
  }

  /**
   * Adds a call, or a bundled particle. If that exits, the answer is caught in a cold block of its
   * own, which {@code onExit} must end.
   */
  public List<Register> call(
      Op op,
      Object callee,
      List<? extends Value> arguments,
      int resultCount,
      Consumer<Register> onExit) {
    Block exit = newColdBlock();
    List<Register> results = add(op, callee, arguments, resultCount, new Edge(exit));
    Block next = current;
    current = exit;
    onExit.accept(value(Op.CAUGHT, op == Op.CALL ? callee : null, List.of()));
    current = next;
    return results;
  }

  /** Ends the function just as the callee ends. */
  public void tailCall(Function callee, List<? extends Value> arguments) {
    leave(
        Op.RETURN,
        call(Op.CALL, callee, arguments, 1, answer -> leave(Op.ESCAPE, List.of(answer))));
  }

  public void assign(Register variable, Value value) {
    current.add(Instruction.copy(variable, value).at(site));
  }

  public void jump(Block target) {
    end(Instruction.jump(new Edge(target)));
  }

  public void branch(Value condition, Block ifTrue, Block ifFalse) {
    choose(Op.BRANCH, null, condition, List.of(ifTrue, ifFalse));
  }

  public void choose(Op op, @Nullable Object attribute, Value operand, List<Block> targets) {
    Instruction choice = Instruction.of(op, attribute, operand);
    targets.forEach(target -> choice.edges().add(new Edge(target)));
    end(choice);
  }

  /** Ends the block with a {@code RETURN}, an {@code ESCAPE} or an {@code UNREACHABLE}. */
  public void leave(Op op, List<? extends Value> operands) {
    end(new Instruction(op, null, operands, List.of()));
  }

  /** What is added next, unless the caller goes on elsewhere, lands where nothing reaches it. */
  private void end(Instruction last) {
    current.add(last.at(site));
    current = newBlock();
  }
}
