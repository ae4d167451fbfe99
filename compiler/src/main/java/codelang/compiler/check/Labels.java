package codelang.compiler.check;

import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Kind;
import codelang.compiler.resolve.Label;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What labels say about types, and whether a value is sure to break one. */
final class Labels {
  private final LabelKinds labelKinds;
  private final Function<Expr, Type> typeOf;

  /** Without this, unions of recursive types would take time exponential in a literal's depth. */
  private final IdentityHashMap<Expr, Map<String, Boolean>> verdicts = new IdentityHashMap<>();

  /** {@code typeOf} gives the type already found for an expression. */
  Labels(Map<String, Label> definitions, Function<Expr, Type> typeOf) {
    this.labelKinds = new LabelKinds(definitions);
    this.typeOf = typeOf;
  }

  /** The type that a label gives. What is inside a named type is left as any. */
  Type type(Label label) {
    if (label instanceof Label.ArrayOf array) {
      return Type.arrayOf(type(array.element())).fromLabel();
    }
    Set<Kind> kinds = labelKinds.some(label);
    if (kinds.size() != 1) {
      return kinds.isEmpty() ? Type.unknown() : Type.any();
    }
    Type type = Type.of(kinds.iterator().next()).fromLabel();
    if (label instanceof Label.ObjectOf object) {
      type.setItems(type(object.value()));
    } else if (label instanceof Label.Shape shape) {
      for (Label.Field field : shape.fields()) {
        type.fields().put(field.key(), type(field.label()));
      }
    } else if ((label instanceof Label.Named || label instanceof Label.Union)
        && (type.is(Kind.ARRAY) || type.is(Kind.OBJECT))) {
      type.setItems(Type.any());
    }
    return type;
  }

  /** Whether {@code value} cannot fit {@code label}. Null fits them all. */
  boolean breaks(Expr value, Label label) {
    Type type = typeOf.apply(value);
    if (!type.isKnown()) {
      return false;
    } else if (hasWrongKind(type, label)) {
      return true;
    } else if (label instanceof Label.Named named) {
      return breaksNamed(value, named);
    } else if (label instanceof Label.Union union) {
      for (Label alternative : union.alternatives()) {
        if (!breaks(value, alternative)) {
          return false;
        }
      }
      return true;
    } else if (label instanceof Label.Exactly exactly && value instanceof Expr.Constant constant) {
      return !areEqual(constant, exactly.value());
    } else if (label instanceof Label.ArrayOf array) {
      return value instanceof Expr.ArrayLiteral literal
          ? literal.elements().stream().anyMatch(element -> breaks(element, array.element()))
          : type.is(Kind.ARRAY) && hasWrongKind(type.items(), array.element());
    }
    return value instanceof Expr.ObjectLiteral object && objectBreaks(object, label);
  }

  private boolean hasWrongKind(Type type, Label label) {
    return type.isKnown() && Collections.disjoint(type.kinds(), labelKinds.some(label));
  }

  private boolean breaksNamed(Expr value, Label.Named label) {
    Map<String, Boolean> known = verdicts.computeIfAbsent(value, v -> new HashMap<>());
    Boolean verdict = known.get(label.name());
    if (verdict == null) {
      verdict = breaks(value, labelKinds.resolved(label));
      known.put(label.name(), verdict);
    }
    return verdict;
  }

  private boolean objectBreaks(Expr.ObjectLiteral object, Label label) {
    if (label instanceof Label.OfClass ofClass) {
      String className = object.literalClass();
      return className == null ? isSurelyClassless(object) : !className.equals(ofClass.className());
    } else if (label instanceof Label.ObjectOf values) {
      return object.entries().stream().anyMatch(entry -> breaks(entry.value(), values.value()));
    }
    return label instanceof Label.Shape shape && shapeBreaks(object, shape);
  }

  private boolean shapeBreaks(Expr.ObjectLiteral object, Label.Shape shape) {
    var listed = new HashMap<String, Label>();
    for (Label.Field field : shape.fields()) {
      listed.put(field.key(), field.label());
    }
    for (Expr.Entry entry : object.entries()) {
      String key = entry.literalKey();
      Label label = listed.get(key);
      boolean isExtra = key != null && !key.equals(Expr.CLASS_KEY) && !shape.open();
      if (label == null ? isExtra : breaks(entry.value(), label)) {
        return true;
      }
    }
    return listed.containsKey(Expr.CLASS_KEY) && isSurelyClassless(object);
  }

  static boolean isSurelyClassless(Expr.ObjectLiteral object) {
    for (Expr.Entry entry : object.entries()) {
      String key = entry.literalKey();
      if (key == null || key.equals(Expr.CLASS_KEY)) {
        return false;
      }
    }
    return true;
  }

  private static boolean areEqual(Expr.Constant a, Expr.Constant b) {
    if (a instanceof Expr.NumberLiteral x && b instanceof Expr.NumberLiteral y) {
      return x.value() == y.value();
    } else if (a instanceof Expr.StringLiteral x && b instanceof Expr.StringLiteral y) {
      return x.value().equals(y.value());
    }
    return a instanceof Expr.BooleanLiteral x
        && b instanceof Expr.BooleanLiteral y
        && x.value() == y.value();
  }
}
