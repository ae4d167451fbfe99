package codelang.codegen.ir;

import codelang.codegen.type.Kinds;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One operation. If it has edges, or leaves the function, it is the last of its block. */
public final class Instruction {
  private Op op;
  private @Nullable Object attribute;
  private final List<Value> operands;
  private final List<Register> results;
  private final List<Edge> edges = new ArrayList<>(0);
  private @Nullable Site site;
  private Type @Nullable [] operandTypes;

  public Instruction(
      Op op, @Nullable Object attribute, List<? extends Value> operands, List<Register> results) {
    this.op = op;
    this.attribute = attribute;
    this.operands = new ArrayList<>(operands);
    this.results = new ArrayList<>(results);
  }

  /** An instruction without results. */
  public static Instruction of(Op op, @Nullable Object attribute, Value... operands) {
    return new Instruction(op, attribute, List.of(operands), List.of());
  }

  public static Instruction defining(
      Register result, Op op, @Nullable Object attribute, Value... operands) {
    return new Instruction(op, attribute, List.of(operands), List.of(result));
  }

  public static Instruction copy(Register result, Value value) {
    return defining(result, Op.COPY, null, value);
  }

  public static Instruction jump(Edge edge) {
    Instruction jump = of(Op.JUMP, null);
    jump.edges.add(edge);
    return jump;
  }

  /**
   * The instruction that defines a value, if it is an {@code op} and the value its first result.
   */
  public static @Nullable Instruction behind(Value value, Op op) {
    Instruction definition = value instanceof Register register ? register.definition() : null;
    return definition != null && definition.op == op && definition.result() == value
        ? definition
        : null;
  }

  public Op op() {
    return op;
  }

  /** Changes the operation alone, keeping what is known of the operands. */
  public void setOp(Op other) {
    op = other;
  }

  public @Nullable Object attribute() {
    return attribute;
  }

  public <T> T attribute(Class<T> type) {
    return type.cast(Objects.requireNonNull(attribute));
  }

  public void setAttribute(Object attribute) {
    this.attribute = attribute;
  }

  public List<Value> operands() {
    return operands;
  }

  public Value operand(int index) {
    return operands.get(index);
  }

  /** The text of an operand that is a constant String, or null. */
  public @Nullable String text(int index) {
    return operand(index) instanceof Constant.Text text ? text.value() : null;
  }

  /** An operand's type here, which tests on the way may have made narrower than its own. */
  public Type type(int index) {
    Value operand = operand(index);
    return operandTypes == null ? operand.type() : operandTypes[index];
  }

  public void setOperandTypes(Type @Nullable [] types) {
    operandTypes = types;
  }

  public List<Register> results() {
    return results;
  }

  public Register result() {
    return results.get(0);
  }

  public List<Edge> edges() {
    return edges;
  }

  public boolean hasExit() {
    return !edges.isEmpty() && !op.isControl();
  }

  /** Where success leads: a block that has no parameters and no other way in. */
  public Edge next() {
    return edges.get(0);
  }

  public Edge exit() {
    return edges.get(1);
  }

  public boolean endsBlock() {
    return op.isControl() || !edges.isEmpty();
  }

  public @Nullable Site site() {
    return site;
  }

  public Instruction at(@Nullable Site place) {
    site = place;
    return this;
  }

  /** Turns into another operation with the same results and edges. */
  public void become(Op newOp, @Nullable Object newAttribute, List<? extends Value> newOperands) {
    List<Value> copied = List.copyOf(newOperands);
    op = newOp;
    attribute = newAttribute;
    operands.clear();
    operands.addAll(copied);
    operandTypes = null;
  }

  public void becomeCopyOf(Value value) {
    become(Op.COPY, null, List.of(value));
  }

  /** Whether it puts back the part that was moved out of its container. */
  public boolean closes() {
    Op opening = op == Op.SET ? Op.OPEN : op == Op.SET_FOUND ? Op.OPEN_FOUND : null;
    Instruction open = opening == null ? null : behind(operand(0), opening);
    return open != null && open.operand(1).equals(operand(1));
  }

  /** Whether it has one result, which is never a counted block. */
  public boolean isScalar() {
    return results.size() == 1 && !result().type().mayBe(Kinds.COUNTED);
  }

  /** Visits the registers among its operands and its edges' arguments. */
  public void forEachUse(Consumer<Register> visitor) {
    visit(operands, visitor);
    for (Edge edge : edges) {
      visit(edge.arguments(), visitor);
    }
  }

  private static void visit(List<Value> values, Consumer<Register> visitor) {
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) instanceof Register register) {
        visitor.accept(register);
      }
    }
  }

  /** Replaces each operand and edge argument by an equal value. */
  public void replaceUses(UnaryOperator<Value> replacement) {
    operands.replaceAll(replacement);
    for (Edge edge : edges) {
      edge.arguments().replaceAll(replacement);
    }
  }

  /** Has a call go to another function. Its exit starts by catching that callee's answer. */
  public void redirectCall(Function callee) {
    attribute = callee;
    if (hasExit()) {
      exit().target().instructions().get(0).attribute = callee;
    }
  }
}
