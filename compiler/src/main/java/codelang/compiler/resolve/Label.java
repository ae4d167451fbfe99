package codelang.compiler.resolve;

import codelang.compiler.source.Span;
import java.util.List;

/** A set of values, as written after {@code ∈}. To <em>fit</em> a label is to be null or in it. */
public sealed interface Label {
  /** Every value. */
  record Any() implements Label {}

  /** Every value of one kind. */
  record OfKind(Kind kind) implements Label {}

  /** The particles of one class. */
  record OfClass(String className, Span span) implements Label {}

  /** The label that {@link Program#types} has under this name. It may lead back here. */
  record Named(String name) implements Label {}

  /** The values equal to one number, string or Boolean. */
  record Exactly(Expr.Constant value) implements Label {}

  /** The values in any of two or more labels. */
  record Union(List<Label> alternatives) implements Label {}

  /** The arrays whose elements all fit. */
  record ArrayOf(Label element) implements Label {}

  /** The objects whose values all fit. */
  record ObjectOf(Label value) implements Label {}

  /**
   * The objects whose listed fields fit, and which have no others but {@code _class} unless the
   * shape is {@code open}. A listed {@code _class} must be there and not null. {@code Particle}
   * resolves to one of these.
   */
  record Shape(List<Field> fields, boolean open) implements Label {}

  /** One field of a {@link Shape}. No key is listed twice. */
  record Field(String key, Label label) {}
}
