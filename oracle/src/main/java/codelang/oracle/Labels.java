package codelang.oracle;

import codelang.compiler.resolve.Label;
import codelang.oracle.Value.Arr;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;
import java.util.Map;
import java.util.Objects;

/** The {@code ∈} test, given a program's named types. */
record Labels(Map<String, Label> types) {
  boolean contains(Label label, Value value) {
    if (label instanceof Label.OfKind kind) {
      return value.kind() == kind.kind();
    }
    if (label instanceof Label.OfClass named) {
      return value instanceof Obj object
          && object.get(Obj.CLASS).equals(new Str(named.className()));
    }
    if (label instanceof Label.Named named) {
      return contains(Objects.requireNonNull(types.get(named.name())), value);
    }
    if (label instanceof Label.Exactly exactly) {
      return Operators.equal(Evaluator.constant(exactly.value()), value);
    }
    if (label instanceof Label.Union union) {
      return union.alternatives().stream().anyMatch(alternative -> contains(alternative, value));
    }
    if (label instanceof Label.ArrayOf of) {
      return value instanceof Arr array
          && array.items().stream().allMatch(item -> fits(of.element(), item));
    }
    if (label instanceof Label.ObjectOf of) {
      return value instanceof Obj object
          && object.values().stream().allMatch(item -> fits(of.value(), item));
    }
    if (label instanceof Label.Shape shape) {
      return value instanceof Obj object && hasShape(shape, object);
    }
    return label instanceof Label.Any;
  }

  private boolean fits(Label label, Value value) {
    return value instanceof Value.Null || contains(label, value);
  }

  private boolean hasShape(Label.Shape shape, Obj object) {
    for (Value.Entry entry : object.entries()) {
      boolean allowed =
          shape.fields().stream()
              .filter(field -> field.key().equals(entry.key()))
              .findFirst()
              .map(field -> fits(field.label(), entry.value()))
              .orElse(shape.open() || entry.key().equals(Obj.CLASS));
      if (!allowed) {
        return false;
      }
    }
    boolean needsClass = shape.fields().stream().anyMatch(field -> field.key().equals(Obj.CLASS));
    return !(needsClass && object.get(Obj.CLASS) instanceof Value.Null);
  }
}
