package codelang.codegen.ir;

import java.util.ArrayList;
import java.util.List;

/** Instructions that run in order. The last one says where control goes. */
public final class Block {
  private int id;
  private final List<Register> parameters = new ArrayList<>(0);
  private final List<Instruction> instructions = new ArrayList<>(4);
  private boolean cold;

  Block(int id, boolean cold) {
    this.id = id;
    this.cold = cold;
  }

  /** A small number, unique in its function. */
  public int id() {
    return id;
  }

  void renumber(int other) {
    id = other;
  }

  public List<Register> parameters() {
    return parameters;
  }

  public List<Instruction> instructions() {
    return instructions;
  }

  public Instruction last() {
    return instructions.get(instructions.size() - 1);
  }

  public List<Edge> edges() {
    return last().edges();
  }

  /** Whether it runs only after a failure or a wrong guess. */
  public boolean isCold() {
    return cold;
  }

  public void setCold(boolean cold) {
    this.cold = cold;
  }

  public void add(Instruction instruction) {
    instructions.add(instruction);
  }

  public void addBeforeLast(Instruction instruction) {
    instructions.add(instructions.size() - 1, instruction);
  }

  public void addBefore(Instruction next, Instruction instruction) {
    instructions.add(instructions.indexOf(next), instruction);
  }

  public void replaceLast(Instruction instruction) {
    instructions.set(instructions.size() - 1, instruction);
  }

  /** Makes the last instruction, which has an exit, one that is known to succeed. */
  public void dropExit() {
    Instruction last = last();
    add(Instruction.jump(last.next()));
    last.edges().clear();
  }

  /** Records in each register defined here that it is. */
  public void claim() {
    for (int i = 0; i < parameters.size(); i++) {
      parameters.get(i).define(this, null);
    }
    for (int i = 0; i < instructions.size(); i++) {
      Instruction instruction = instructions.get(i);
      for (int result = 0; result < instruction.results().size(); result++) {
        instruction.results().get(result).define(this, instruction);
      }
    }
  }

  /**
   * Equality is identity. This keeps the order of hash tables, and so the C, the same in each run.
   */
  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return "b" + id;
  }
}
