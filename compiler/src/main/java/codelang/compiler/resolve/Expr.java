package codelang.compiler.resolve;

import codelang.compiler.source.Span;
import codelang.compiler.syntax.BinaryOperator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. It has no effects, but may fail. Operands are listed in evaluation order. */
public sealed interface Expr {
  /** The key that makes an object a particle. */
  String CLASS_KEY = "_class";

  Span span();

  /** The expressions directly inside this one, in evaluation order. */
  default List<Expr> operands() {
    if (this instanceof Binary binary) {
      return List.of(binary.left(), binary.right());
    } else if (this instanceof Field field) {
      return List.of(field.target());
    } else if (this instanceof FieldOrText splice) {
      return List.of(splice.target());
    } else if (this instanceof Index index) {
      return List.of(index.target(), index.index());
    } else if (this instanceof Range range) {
      return List.of(range.target(), range.from(), range.to());
    } else if (this instanceof Negate negate) {
      return List.of(negate.operand());
    } else if (this instanceof Not not) {
      return List.of(not.operand());
    } else if (this instanceof Member member) {
      return List.of(member.value());
    } else if (this instanceof Interpolation string) {
      return string.parts();
    } else if (this instanceof ArrayLiteral array) {
      return array.elements();
    } else if (this instanceof ObjectLiteral object) {
      var operands = new ArrayList<Expr>();
      for (Entry entry : object.entries()) {
        operands.add(entry.key());
        operands.add(entry.value());
      }
      return operands;
    }
    return List.of();
  }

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
  record ObjectLiteral(Span span, List<Entry> entries) implements Expr {
    /** The class, if the text alone settles it. */
    public @Nullable String literalClass() {
      for (Entry entry : entries) {
        String key = entry.literalKey();
        if (key == null || key.equals(CLASS_KEY)) {
          return key != null && entry.value() instanceof StringLiteral name ? name.value() : null;
        }
      }
      return null;
    }
  }

  /** One entry, whose key is a {@link StringLiteral} or an {@link Interpolation}. */
  record Entry(Expr key, @Nullable Annotation annotation, Expr value) {
    /** The key, unless it is computed. */
    public @Nullable String literalKey() {
      return key instanceof StringLiteral literal ? literal.value() : null;
    }
  }

  /** The value of a variable. */
  record Read(Span span, Variable variable) implements Expr {}

  /** {@code target.name}. */
  record Field(Span span, Expr target, String name) implements Expr {
    public Span nameSpan() {
      return new Span(span.file(), span.end() - name.length(), span.end());
    }
  }

  /**
   * {@code "$target.name"} in edition 1: the field of an object, or else the text of {@code target}
   * followed by {@code .name}.
   */
  record FieldOrText(Span span, Expr target, String name) implements Expr {}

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
