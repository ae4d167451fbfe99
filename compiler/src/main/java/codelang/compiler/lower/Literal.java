package codelang.compiler.lower;

import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The evaluated entries of an object literal, which an emit may use without making the object. */
record Literal(List<Value> keys, List<Value> values) {
  static Literal of(Shape shape, List<? extends Value> fields) {
    var literal = new Literal(new ArrayList<>(), new ArrayList<>());
    shape.keys().forEach(key -> literal.keys.add(Constant.of(key)));
    if (shape.className() != null) {
      literal.values.add(Constant.of(shape.className()));
    }
    literal.values.addAll(fields);
    return literal;
  }

  /**
   * Null if a key is computed or repeated, or {@code _class} is not a constant that comes first.
   */
  @Nullable Shape shape() {
    var names = new LinkedHashSet<String>();
    for (Value key : keys) {
      if (!(key instanceof Constant.Text text) || !names.add(text.value())) {
        return null;
      }
    }
    List<String> ordered = List.copyOf(names);
    int classSlot = ordered.indexOf(Shape.CLASS_KEY);
    if (classSlot < 0) {
      return new Shape(null, ordered);
    }
    return classSlot == 0 && values.get(0) instanceof Constant.Text name
        ? new Shape(name.value(), ordered)
        : null;
  }

  Value field(String name, Constant ifAbsent) {
    int position = keys.indexOf(Constant.of(name));
    return position < 0 ? ifAbsent : values.get(position);
  }

  Value make(Builder out) {
    Shape shape = shape();
    if (shape != null) {
      return out.value(Op.MAKE_RECORD, shape, values);
    }
    var pairs = new ArrayList<Value>();
    for (int i = 0; i < keys.size(); i++) {
      pairs.add(keys.get(i));
      pairs.add(values.get(i));
    }
    return out.value(Op.MAKE_OBJECT, null, pairs);
  }
}
