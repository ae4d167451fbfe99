package codelang.compiler.lower;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Check;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.compiler.resolve.Expr;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.BinaryOperator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/** Lowers expressions, in the language's order of evaluation. */
final class Expressions {
  private final Frame frame;
  private final Builder out;

  /** What {@code length} is the size of, innermost first. */
  private final Deque<Supplier<Value>> indexed = new ArrayDeque<>();

  Expressions(Frame frame) {
    this.frame = frame;
    out = frame.out();
  }

  static Constant constant(Expr.Constant literal) {
    if (literal instanceof Expr.NumberLiteral number) {
      return Constant.of(number.value());
    } else if (literal instanceof Expr.StringLiteral string) {
      return Constant.of(string.value());
    }
    return literal instanceof Expr.BooleanLiteral truth
        ? Constant.of(truth.value())
        : Constant.NULL;
  }

  Value value(Expr expr) {
    Span span = expr.span();
    if (expr instanceof Expr.Constant literal) {
      return constant(literal);
    } else if (expr instanceof Expr.Read read) {
      return frame.read(read.variable(), span, Check.ASSIGNED);
    } else if (expr instanceof Expr.Binary binary) {
      return binary.operator().isLogical()
          ? logical(binary)
          : operate(binary, value(binary.left()), value(binary.right()));
    } else if (expr instanceof Expr.Field field) {
      return apply(span, Op.FIELD, value(field.target()), Constant.of(field.name()));
    } else if (expr instanceof Expr.FieldOrText splice) {
      return fieldOrText(splice);
    } else if (expr instanceof Expr.Index index) {
      Value target = value(index.target());
      return apply(span, Op.INDEX, target, within(() -> target, index.index()));
    } else if (expr instanceof Expr.Range range) {
      return range(range);
    } else if (expr instanceof Expr.Length) {
      return apply(span, Op.LENGTH, indexed.getFirst().get());
    } else if (expr instanceof Expr.Negate negate) {
      Value operand = value(negate.operand());
      return operand instanceof Constant.Numeric number
          ? Constant.of(-number.value())
          : apply(span, Op.NEGATE, operand);
    } else if (expr instanceof Expr.Not not) {
      return out.value(Op.NOT, truth(not.operand(), Check.NOT));
    } else if (expr instanceof Expr.Member member) {
      return Labels.test(out, value(member.value()), frame.program().label(member.label()));
    } else if (expr instanceof Expr.Interpolation text) {
      List<Value> parts = values(text.parts());
      return frame.at(span).value(Op.JOIN, null, parts);
    } else if (expr instanceof Expr.ArrayLiteral array) {
      return out.value(Op.MAKE_ARRAY, Layout.NONE, values(array.elements()));
    }
    var literal = (Expr.ObjectLiteral) expr;
    Value object = entries(literal).make(out);
    new Failures(frame).made(literal, object);
    return object;
  }

  List<Value> values(List<Expr> exprs) {
    var values = new ArrayList<Value>();
    for (Expr expr : exprs) {
      values.add(value(expr));
    }
    return values;
  }

  /** Evaluates a literal's keys and values, without making the object. */
  Literal entries(Expr.ObjectLiteral object) {
    var literal = new Literal(new ArrayList<>(), new ArrayList<>());
    for (Expr.Entry entry : object.entries()) {
      literal.keys().add(value(entry.key()));
      literal.values().add(value(entry.value()));
    }
    return literal;
  }

  private Value apply(Span span, Op op, Value... operands) {
    return frame.at(span).value(op, operands);
  }

  /** Evaluates an index or a bound, in which {@code length} is the size of {@code target}. */
  Value within(Supplier<Value> target, Expr index) {
    indexed.push(target);
    Value value = value(index);
    indexed.pop();
    return value;
  }

  private Value fieldOrText(Expr.FieldOrText splice) {
    Value target = value(splice.target());
    Register result = out.function().newRegister();
    Block object = out.newBlock();
    Block other = out.newBlock();
    Block after = out.newBlock();
    out.branch(out.value(Op.IS_KIND, Kinds.OBJECT, List.of(target)), object, other);
    out.continueIn(object);
    out.assign(result, apply(splice.span(), Op.FIELD, target, Constant.of(splice.name())));
    out.jump(after);
    out.continueIn(other);
    out.assign(result, apply(splice.span(), Op.JOIN, target, Constant.of("." + splice.name())));
    out.jump(after);
    out.continueIn(after);
    return result;
  }

  private Value range(Expr.Range range) {
    Value target = value(range.target());
    List<Value> bounds = bounds(target, range);
    return apply(range.span(), Op.SLICE, target, bounds.get(0), bounds.get(1));
  }

  /** A range's start, and its end, which is excluded. */
  List<Value> bounds(Value target, Expr.Range range) {
    Value start = bound(target, range.from(), !range.includesFrom(), Check.RANGE_START);
    return List.of(start, bound(target, range.to(), range.includesTo(), Check.RANGE_END));
  }

  private Value bound(Value target, Expr expr, boolean isOneMore, Check check) {
    Value written = within(() -> target, expr);
    Value bound = isOneMore ? apply(expr.span(), Op.ADD, written, Constant.of(1)) : written;
    frame.at(expr.span()).perform(Op.EXPECT, check, bound);
    return bound;
  }

  Value operate(Expr.Binary binary, Value left, Value right) {
    Op op =
        switch (binary.operator()) {
          case EQUAL, NOT_EQUAL -> Op.EQUAL;
          case LESS -> Op.LESS;
          case GREATER -> Op.GREATER;
          case LESS_EQUAL -> Op.AT_MOST;
          case GREATER_EQUAL -> Op.AT_LEAST;
          case ADD -> Op.ADD;
          case SUBTRACT -> Op.SUBTRACT;
          case MULTIPLY -> Op.MULTIPLY;
          case DIVIDE -> Op.DIVIDE;
          case AND, OR -> throw new IllegalArgumentException("its right operand may be skipped");
        };
    Value result = apply(binary.span(), op, left, right);
    return binary.operator() == BinaryOperator.NOT_EQUAL ? out.value(Op.NOT, result) : result;
  }

  private Value logical(Expr.Binary binary) {
    Register result = out.function().newRegister();
    Block ifTrue = out.newBlock();
    Block ifFalse = out.newBlock();
    Block after = out.newBlock();
    branch(binary, Check.IF, ifTrue, ifFalse);
    for (boolean truth : List.of(true, false)) {
      out.continueIn(truth ? ifTrue : ifFalse);
      out.assign(result, Constant.of(truth));
      out.jump(after);
    }
    out.continueIn(after);
    return result;
  }

  /** Evaluates a condition, and fails with {@code check} if it is not a Boolean. */
  Value truth(Expr condition, Check check) {
    Value value = value(condition);
    boolean evident =
        condition instanceof Expr.Not
            || condition instanceof Expr.Member
            || (condition instanceof Expr.Binary binary && binary.operator().givesBoolean());
    if (!evident) {
      frame.at(condition.span()).perform(Op.EXPECT, check, value);
    }
    return value;
  }

  /** Goes one way or the other on a condition, without making a Boolean for each part of it. */
  void branch(Expr condition, Check check, Block ifTrue, Block ifFalse) {
    if (condition instanceof Expr.Not not) {
      branch(not.operand(), Check.NOT, ifFalse, ifTrue);
    } else if (condition instanceof Expr.Binary binary && binary.operator().isLogical()) {
      boolean isAnd = binary.operator() == BinaryOperator.AND;
      Check own = isAnd ? Check.AND : Check.OR;
      Block second = out.newBlock();
      branch(binary.left(), own, isAnd ? second : ifTrue, isAnd ? ifFalse : second);
      out.continueIn(second);
      branch(binary.right(), own, ifTrue, ifFalse);
    } else if (condition instanceof Expr.Member member) {
      Labels.branch(
          out, value(member.value()), frame.program().label(member.label()), ifTrue, ifFalse);
    } else {
      out.branch(truth(condition, check), ifTrue, ifFalse);
    }
  }

  void expectParticle(Expr expr, Value value, Check check, Span span) {
    if (!(expr instanceof Expr.ObjectLiteral object && object.literalClass() != null)) {
      frame.at(span).perform(Op.EXPECT, check, value);
    }
  }
}
