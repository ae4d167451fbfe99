package codelang.compiler.resolve;

import codelang.compiler.source.Span;
import codelang.compiler.syntax.BinaryOperator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. It has no effects, but may fail. Operands are listed in evaluation order. */
public sealed interface Expr {
  /** The key that makes an object a particle. */
  String CLASS_KEY = "_class";

  Span span();

  /** A literal that is not a container. */
  sealed interface Constant extends Expr {}

  /** A number, possibly infinite. It is negative only in a label. */
  record NumberLiteral(Span span, double value) implements Constant {}

  /** A string without splices. */
  record StringLiteral(Span span, String value) implements Constant {}

  /** {@code true} or {@code false}. */
  record BooleanLiteral(Span span, boolean value) implements Constant {}

  /** {@code null}. */
  record NullLiteral(Span span) implements Constant {}

  /** A string with splices: the text of each part, joined. */
  record Interpolation(Span span, List<Expr> parts) implements Expr {}

  /** {@code [a, b]}. */
  record ArrayLiteral(Span span, List<Expr> elements) implements Expr {}

  /** {@code { k = v }}. A particle literal has its {@code _class} entry first. Keys may repeat. */
  record ObjectLiteral(Span span, List<Entry> entries) implements Expr {}

  /** One entry, whose key is a {@link StringLiteral} or an {@link Interpolation}. */
  record Entry(Expr key, @Nullable Annotation annotation, Expr value) {}

  /** The value of a variable. */
  record Read(Span span, Variable variable) implements Expr {}

  /** {@code target.name}. */
  record Field(Span span, Expr target, String name) implements Expr {}

  /** {@code target[index]}. */
  record Index(Span span, Expr target, Expr index) implements Expr {}

  /** {@code target[from, to)}; an end with a square bracket is included. */
  record Range(Span span, Expr target, Expr from, boolean includesFrom, Expr to, boolean includesTo)
      implements Expr {}

  /**
   * {@code length}: the size of what the innermost {@link Index}, {@link Range} or {@link
   * Stmt.Step} is applied to, of those in whose brackets this stands.
   */
  record Length(Span span) implements Expr {}

  /** {@code -operand}. */
  record Negate(Span span, Expr operand) implements Expr {}

  /** {@code not operand}. */
  record Not(Span span, Expr operand) implements Expr {}

  /** {@code left operator right}. */
  record Binary(Span span, BinaryOperator operator, Expr left, Expr right) implements Expr {}

  /** {@code value ∈ label}. {@code ∉} is a {@link Not} around one of these. */
  record Member(Span span, Expr value, Label label) implements Expr {}
}
