package codelang.compiler.syntax;

import codelang.compiler.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression as written, less its parentheses. A chain such as {@code a + b + c} may make the
 * tree any height; the resolver limits that.
 */
public sealed interface ExprNode {
  Span span();

  /** A literal that is not a container. */
  sealed interface Constant extends ExprNode {}

  /** A number. */
  record NumberLiteral(Span span, double value) implements Constant {}

  /** A string without splices, or the text between two. */
  record StringLiteral(Span span, String value) implements Constant {}

  /** {@code true} or {@code false}. */
  record BooleanLiteral(Span span, boolean value) implements Constant {}

  /** {@code null}. */
  record NullLiteral(Span span) implements Constant {}

  /** A string with splices. */
  record Interpolation(Span span, List<ExprNode> parts) implements ExprNode {}

  /** {@code [a, b]}. */
  record ArrayLiteral(Span span, List<ExprNode> elements) implements ExprNode {}

  /** {@code { k = v }}, or with a class name {@code Name { k = v }}. */
  record ObjectLiteral(Span span, @Nullable Name className, List<Entry> entries)
      implements ExprNode {}

  /** {@code key ∈ label = value}. A bare key is a string literal here. */
  record Entry(ExprNode key, @Nullable LabelNode label, ExprNode value) {}

  /** A variable's name, or {@code length}. */
  record Reference(Span span, String name) implements ExprNode {}

  /** {@code target.name}. */
  record Field(Span span, ExprNode target, Name name) implements ExprNode {}

  /** {@code target[index]}. */
  record Index(Span span, ExprNode target, ExprNode index) implements ExprNode {}

  /** {@code target[from, to)}; an end with a square bracket is included. */
  record Range(
      Span span,
      ExprNode target,
      ExprNode from,
      boolean includesFrom,
      ExprNode to,
      boolean includesTo)
      implements ExprNode {}

  /** {@code -operand}. */
  record Negate(Span span, ExprNode operand) implements ExprNode {}

  /** {@code not operand}. */
  record Not(Span span, ExprNode operand) implements ExprNode {}

  /** {@code left operator right}. */
  record Binary(Span span, BinaryOperator operator, ExprNode left, ExprNode right)
      implements ExprNode {}

  /** {@code value ∈ label}. {@code ∉} is a {@link Not} around one of these. */
  record Member(Span span, ExprNode value, LabelNode label) implements ExprNode {}
}
