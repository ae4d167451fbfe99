package codelang.compiler.check;

import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Kind;
import codelang.compiler.resolve.Variable;
import codelang.compiler.source.Span;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types of variables and expressions. Of all the operators, only {@code +} unifies. */
final class ExprTypes {
  /** Hears of the clashes that {@code +} causes. */
  interface Listener {
    void clashed(Span span, Subject subject, Unifier.Clash clash);
  }

  private final Narrowing narrowing;
  private final Listener listener;
  private final Map<Variable, Type> variables = new HashMap<>();
  private final IdentityHashMap<Expr, Type> found = new IdentityHashMap<>();

  /** For a narrowed object, the type that still knows its fields. */
  private final IdentityHashMap<Expr, Type> withFields = new IdentityHashMap<>();

  ExprTypes(Narrowing narrowing, Listener listener) {
    this.narrowing = narrowing;
    this.listener = listener;
  }

  /** Lets a variable be anything from now on. */
  void loosen(Variable variable) {
    variables.put(variable, Type.any());
  }

  Type of(Variable variable) {
    return variable.mayChangeType()
        ? Type.any()
        : variables.computeIfAbsent(variable, v -> Type.unknown()).root();
  }

  /** The first call for an expression unifies whatever it brings together. */
  Type of(Expr expression) {
    Type type = found.get(expression);
    if (type == null) {
      for (Expr operand : expression.operands()) {
        of(operand);
      }
      type = infer(expression).root();
      Narrowed narrowed = narrowing.at(expression);
      if (narrowed != null) {
        withFields.put(expression, narrowed.byKind(type));
        type = narrowed.read(type);
      }
      found.put(expression, type);
    }
    return type.root();
  }

  private Type infer(Expr expression) {
    if (expression instanceof Expr.Read read) {
      return of(read.variable());
    } else if (expression instanceof Expr.Constant constant) {
      return Type.of(LabelKinds.of(constant));
    } else if (expression instanceof Expr.Binary binary) {
      return switch (binary.operator()) {
        case ADD -> sum(binary.left(), binary.right());
        case SUBTRACT, MULTIPLY, DIVIDE -> Type.of(Kind.NUMBER);
        default -> Type.of(Kind.BOOLEAN);
      };
    } else if (expression instanceof Expr.Field field) {
      return field(
          withFields.getOrDefault(field.target(), of(field.target())).root(), field.name());
    } else if (expression instanceof Expr.Index index) {
      return part(of(index.target()), index.index());
    } else if (expression instanceof Expr.Range range) {
      Type whole = of(range.target());
      return whole.is(Kind.ARRAY) || whole.is(Kind.STRING) ? whole : Type.any();
    } else if (expression instanceof Expr.ArrayLiteral array) {
      return Type.arrayOf(sideBySide(array.elements()));
    } else if (expression instanceof Expr.ObjectLiteral object) {
      return object(object);
    } else if (expression instanceof Expr.FieldOrText) {
      return Type.any();
    } else if (expression instanceof Expr.Interpolation) {
      return Type.of(Kind.STRING);
    }
    boolean isNumber = expression instanceof Expr.Negate || expression instanceof Expr.Length;
    return Type.of(isNumber ? Kind.NUMBER : Kind.BOOLEAN);
  }

  static Type field(Type object, String key) {
    if (key.equals(Expr.CLASS_KEY)) {
      return Type.any();
    }
    return object.is(Kind.OBJECT) ? object.field(key) : Type.any();
  }

  /** The type of {@code whole[key]}. */
  static Type part(Type whole, Expr key) {
    if (whole.is(Kind.STRING)) {
      return whole;
    } else if (whole.is(Kind.OBJECT) && key instanceof Expr.StringLiteral name) {
      return field(whole, name.value());
    }
    return whole.hasItems() ? whole.items() : Type.any();
  }

  /** Among several, a value that is still unknown may yet differ from the rest. */
  private Type sideBySide(List<Expr> elements) {
    Type joined = Type.unknown();
    for (Expr element : elements) {
      Type type = of(element);
      boolean mayDiffer =
          type.isUnknown() && elements.size() > 1 && !(element instanceof Expr.NullLiteral);
      joined = Unifier.join(joined, mayDiffer ? Type.any() : type);
    }
    return joined;
  }

  private Type object(Expr.ObjectLiteral literal) {
    Type object = Type.of(Kind.OBJECT);
    for (Expr.Entry entry : literal.entries()) {
      String key = entry.literalKey();
      if (key == null || object.hasItems()) {
        object.setItems(Unifier.join(Unifier.values(object), of(entry.value())));
      } else if (!key.equals(Expr.CLASS_KEY)) {
        object.fields().putIfAbsent(key, of(entry.value()));
      }
    }
    return object;
  }

  private Type sum(Expr left, Expr right) {
    return sum(of(left), Subject.operand(left, of(left)), left instanceof Expr.ArrayLiteral, right);
  }

  /** The type of {@code left + right}. The left operand of a part's {@code +=} is no expression. */
  Type sum(Type left, Subject leftSubject, boolean isLeftLiteral, Expr rightOperand) {
    Type right = of(rightOperand);
    Span span = rightOperand.span();
    if (left.is(Kind.ARRAY)) {
      Type added = right.is(Kind.ARRAY) ? right.items() : element(right);
      return extended(left, leftSubject, isLeftLiteral, added, span);
    } else if (right.is(Kind.ARRAY)) {
      boolean isLiteral = rightOperand instanceof Expr.ArrayLiteral;
      return extended(right, Subject.operand(rightOperand, right), isLiteral, element(left), span);
    } else if (left.is(Kind.OBJECT) && right.is(Kind.OBJECT)) {
      report(span, leftSubject, Unifier.unify(left, right));
      return left;
    } else if (left.is(Kind.NUMBER) && right.is(Kind.NUMBER)) {
      return Type.of(Kind.NUMBER);
    }
    boolean joins =
        (left.is(Kind.STRING) && isText(right)) || (isText(left) && right.is(Kind.STRING));
    return joins ? Type.of(Kind.STRING) : Type.any();
  }

  private static boolean isText(Type type) {
    return type.isUnknown() || (type.isKnown() && !type.kinds().contains(Kind.ARRAY));
  }

  /** An operand that may be an array adds either itself or its elements, so nothing is known. */
  private static Type element(Type operand) {
    return operand.isKnown() && !operand.kinds().contains(Kind.ARRAY) ? operand : Type.any();
  }

  private Type extended(Type array, Subject subject, boolean isLiteral, Type added, Span span) {
    if (isLiteral) {
      return Type.arrayOf(Unifier.join(array.items(), added));
    }
    report(span, subject.elements(), Unifier.add(array.items(), added));
    return array;
  }

  private void report(Span span, Subject subject, Unifier.@Nullable Clash clash) {
    if (clash != null) {
      listener.clashed(span, subject, clash);
    }
  }
}
