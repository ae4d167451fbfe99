package codelang.compiler.lower;

import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Check;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.compiler.resolve.Stmt;
import java.util.ArrayList;
import java.util.List;

/**
 * Lowers {@code x.a[i] = e} and {@code +=}. It checks the whole path first, so that a failure
 * changes nothing. Then it moves each part out of its container, which leaves the innermost
 * unshared if it can be, and puts them all back.
 */
final class PartAssignment {
  private final Frame frame;
  private final Expressions expressions;
  private final Stmt.AssignPart assignment;
  private final List<Stmt.Step> steps;
  private final List<Value> keys = new ArrayList<>();

  PartAssignment(Frame frame, Expressions expressions, Stmt.AssignPart assignment) {
    this.frame = frame;
    this.expressions = expressions;
    this.assignment = assignment;
    steps = assignment.steps();
  }

  void lower() {
    Value whole = frame.read(assignment.variable(), assignment.span(), Check.ASSIGNED);
    for (Stmt.Step step : steps) {
      int earlier = keys.size();
      keys.add(expressions.within(() -> read(whole, earlier), step.key()));
    }
    Value old = assignment.adds() ? read(whole, steps.size()) : null;
    Value value = expressions.value(assignment.value());
    if (old == null && steps.size() == 1) {
      frame.write(
          assignment.variable(),
          frame.at(steps.get(0).span()).value(Op.SET, whole, keys.get(0), value));
      return;
    }
    if (old != null) {
      frame.at(assignment.span()).perform(Op.CHECK_ADD, null, old, value);
    }
    checkPath(whole);
    frame.write(assignment.variable(), update(whole, 0, value));
  }

  /** What the first steps give when read as an expression. */
  private Value read(Value whole, int count) {
    Value part = whole;
    for (int i = 0; i < count; i++) {
      part =
          frame
              .at(steps.get(i).span())
              .value(steps.get(i).dotted() ? Op.FIELD : Op.INDEX, part, keys.get(i));
    }
    return part;
  }

  private void checkPath(Value whole) {
    int last = steps.size() - 1;
    Value container = whole;
    for (int i = 0; i < last; i++) {
      container = frame.at(steps.get(i).span()).value(Op.REACH, container, keys.get(i));
    }
    frame.at(steps.get(last).span()).perform(Op.CHECK_SET, null, container, keys.get(last));
  }

  private Value update(Value container, int step, Value value) {
    Builder out = frame.out();
    if (step == steps.size()) {
      return out.certain(Op.ADD, container, value);
    }
    Value key = keys.get(step);
    if (step == steps.size() - 1 && !assignment.adds()) {
      return out.certain(Op.SET, container, key, value);
    }
    List<Register> opened = out.add(Op.OPEN, null, List.of(container, key), 2, null);
    return out.certain(Op.SET, opened.get(0), key, update(opened.get(1), step + 1, value));
  }
}
