package codelang.compiler.lower;

import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Check;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.syntax.BinaryOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Lowers {@code x.a[i] = e} and {@code +=}. It checks the whole path first, so that a failure
 * changes nothing. Then it moves each part out of its container, which leaves the innermost
 * unshared if it can be, and puts them all back.
 */
final class PartAssignment {
  private final Frame frame;
  private final Builder out;
  private final Expressions expressions;
  private final Stmt.AssignPart assignment;
  private final List<Stmt.Step> steps;
  private final List<Value> keys = new ArrayList<>();
  private final Value whole;

  PartAssignment(Frame frame, Expressions expressions, Stmt.AssignPart assignment) {
    this.frame = frame;
    this.expressions = expressions;
    this.assignment = assignment;
    out = frame.out();
    steps = assignment.steps();
    whole = frame.read(assignment.variable(), assignment.span(), Check.ASSIGNED);
  }

  /**
   * A part that is set to itself plus something, or to a range of itself, is updated in place too.
   */
  void lower() {
    for (Stmt.Step step : steps) {
      int earlier = keys.size();
      keys.add(expressions.within(() -> read(earlier), step.key()));
    }
    Expr value = assignment.value();
    Value result;
    if (assignment.adds()) {
      result = add(value);
    } else if (value instanceof Expr.Binary sum
        && sum.operator() == BinaryOperator.ADD
        && SamePlace.isTarget(sum.left(), assignment)) {
      result = add(sum.right());
    } else if (value instanceof Expr.Range range
        && SamePlace.isTarget(range.target(), assignment)) {
      result = cut(range);
    } else {
      result = replace(expressions.value(value));
    }
    frame.write(assignment.variable(), result);
  }

  private Value replace(Value value) {
    int last = steps.size() - 1;
    if (last == 0) {
      return frame.at(steps.get(0).span()).value(Op.SET, whole, keys.get(0), value);
    }
    checkPath();
    return update(
        whole, 0, last, container -> out.certain(Op.SET, container, keys.get(last), value));
  }

  private Value add(Expr addend) {
    Value old = read(steps.size());
    Value value = expressions.value(addend);
    frame.at(assignment.span()).perform(Op.CHECK_ADD, null, old, value);
    checkPath();
    return update(whole, 0, steps.size(), part -> out.certain(Op.ADD, part, value));
  }

  private Value cut(Expr.Range range) {
    Value old = read(steps.size());
    List<Value> bounds = expressions.bounds(old, range);
    frame
        .at(range.span())
        .value(Op.SLICE, old, Constant.of(0), Constant.of(0)); // It fails as the real one would.
    checkPath();
    return update(
        whole, 0, steps.size(), part -> out.certain(Op.SLICE, part, bounds.get(0), bounds.get(1)));
  }

  /** What the first steps give when read as an expression. */
  private Value read(int count) {
    Value part = whole;
    for (int i = 0; i < count; i++) {
      part =
          frame
              .at(steps.get(i).span())
              .value(steps.get(i).dotted() ? Op.FIELD : Op.INDEX, part, keys.get(i));
    }
    return part;
  }

  private void checkPath() {
    int last = steps.size() - 1;
    Value container = whole;
    for (int i = 0; i < last; i++) {
      container = frame.at(steps.get(i).span()).value(Op.REACH, container, keys.get(i));
    }
    frame.at(steps.get(last).span()).perform(Op.CHECK_SET, null, container, keys.get(last));
  }

  /** Changes what the steps from {@code step} up to {@code end} lead to. */
  private Value update(Value container, int step, int end, UnaryOperator<Value> change) {
    if (step == end) {
      return change.apply(container);
    }
    Value key = keys.get(step);
    List<Register> opened = out.add(Op.OPEN, null, List.of(container, key), 2, null);
    return out.certain(Op.SET, opened.get(0), key, update(opened.get(1), step + 1, end, change));
  }
}
