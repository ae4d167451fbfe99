package codelang.oracle;

import static codelang.oracle.Value.Null.NULL;

import codelang.compiler.resolve.Expr;
import codelang.compiler.syntax.BinaryOperator;
import codelang.oracle.Value.Arr;
import codelang.oracle.Value.Bool;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;
import java.util.ArrayList;
import java.util.function.Supplier;

/**
 * Evaluates expressions, left to right.
 *
 * @param subject the value whose size {@code length} means here
 */
record Evaluator(Frame frame, Labels labels, Budget budget, Supplier<Value> subject) {
  Evaluator(Frame frame, Labels labels, Budget budget) {
    this(frame, labels, budget, () -> NULL);
  }

  /** The evaluator for what stands in brackets after {@code target}. */
  Evaluator indexing(Supplier<Value> target) {
    return new Evaluator(frame, labels, budget, target);
  }

  Value evaluate(Expr expr) {
    if (expr instanceof Expr.Constant constant) {
      return constant(constant);
    }
    if (expr instanceof Expr.Read read) {
      return frame.read(read.variable());
    }
    if (expr instanceof Expr.Field field) {
      return Parts.field(evaluate(field.target()), field.name());
    }
    if (expr instanceof Expr.FieldOrText splice) {
      Value target = evaluate(splice.target());
      return target instanceof Obj
          ? Parts.field(target, splice.name())
          : budget.made(new Str(Text.of(target) + "." + splice.name()));
    }
    if (expr instanceof Expr.Index index) {
      Value target = evaluate(index.target());
      return Parts.index(target, indexing(() -> target).evaluate(index.index()));
    }
    if (expr instanceof Expr.Range range) {
      return range(range);
    }
    if (expr instanceof Expr.Length) {
      return new Num(Parts.size(subject.get()));
    }
    if (expr instanceof Expr.Negate negate) {
      return negate(evaluate(negate.operand()));
    }
    if (expr instanceof Expr.Not not) {
      return new Bool(!truth(not.operand(), "'not' requires a boolean"));
    }
    if (expr instanceof Expr.Member member) {
      return new Bool(labels.contains(member.label(), evaluate(member.value())));
    }
    if (expr instanceof Expr.Binary binary) {
      return budget.made(binary(binary));
    }
    return budget.made(literal(expr));
  }

  /** Evaluates what must be a Boolean; {@code demand} starts the message if it is not. */
  boolean truth(Expr expr, String demand) {
    Value value = evaluate(expr);
    if (value instanceof Bool bool) {
      return bool.value();
    }
    throw new Failure(demand + ", found " + value.describe());
  }

  static Value constant(Expr.Constant constant) {
    if (constant instanceof Expr.NumberLiteral number) {
      return new Num(number.value());
    }
    if (constant instanceof Expr.StringLiteral string) {
      return new Str(string.value());
    }
    return constant instanceof Expr.BooleanLiteral bool ? new Bool(bool.value()) : NULL;
  }

  private Value literal(Expr expr) {
    if (expr instanceof Expr.Interpolation interpolation) {
      var text = new StringBuilder();
      interpolation.parts().forEach(part -> text.append(Text.of(evaluate(part))));
      return new Str(text.toString());
    }
    if (expr instanceof Expr.ArrayLiteral array) {
      return new Arr(array.elements().stream().map(this::evaluate).toList());
    }
    var entries = new ArrayList<Value.Entry>();
    for (Expr.Entry entry : ((Expr.ObjectLiteral) expr).entries()) {
      entries.add(new Value.Entry(Text.of(evaluate(entry.key())), evaluate(entry.value())));
    }
    return new Obj(entries);
  }

  private Value range(Expr.Range range) {
    Value target = evaluate(range.target());
    Evaluator inside = indexing(() -> target);
    double start = Parts.bound("start", inside.evaluate(range.from()), !range.includesFrom());
    double end = Parts.bound("end", inside.evaluate(range.to()), range.includesTo());
    return Parts.range(target, start, end);
  }

  private static Value negate(Value operand) {
    if (operand instanceof Num number) {
      return new Num(-number.value());
    }
    throw new Failure("cannot negate " + operand.describe());
  }

  private Value binary(Expr.Binary binary) {
    BinaryOperator operator = binary.operator();
    String demand = "'" + operator.symbol() + "' requires booleans";
    return switch (operator) {
      case AND -> new Bool(truth(binary.left(), demand) && truth(binary.right(), demand));
      case OR -> new Bool(truth(binary.left(), demand) || truth(binary.right(), demand));
      default -> Operators.apply(operator, evaluate(binary.left()), evaluate(binary.right()));
    };
  }
}
