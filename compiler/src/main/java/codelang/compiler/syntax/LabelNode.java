package codelang.compiler.syntax;

import codelang.compiler.source.Span;
import java.util.List;

/** A label as written. */
public sealed interface LabelNode {
  Span span();

  /** A kind, {@code Any}, {@code Particle}, a type or a class. */
  record Named(Span span, String name) implements LabelNode {}

  /** A number, a string, a Boolean or {@code null}. */
  record Exactly(Span span, ExprNode.Constant value) implements LabelNode {}

  /** {@code A ∪ B ∪ C}. */
  record Union(Span span, List<LabelNode> alternatives) implements LabelNode {}

  /** {@code Array of element}. */
  record ArrayOf(Span span, LabelNode element) implements LabelNode {}

  /** {@code Object of value}. */
  record ObjectOf(Span span, LabelNode value) implements LabelNode {}

  /** {@code { f ∈ A }}, with a final {@code …} if it is {@code open}. */
  record Shape(Span span, List<Field> fields, boolean open) implements LabelNode {}

  /** One field of a {@link Shape}. */
  record Field(String key, LabelNode label) {}
}
