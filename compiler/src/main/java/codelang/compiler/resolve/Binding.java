package codelang.compiler.resolve;

import codelang.compiler.source.Span;
import org.jspecify.annotations.Nullable;

/** One item of a field list: introduces {@code variable}, holding an object's {@code field}. */
public record Binding(Span span, String field, @Nullable Annotation annotation, Variable variable) {
  /** Where the field is named. Without {@code as}, the variable is introduced there too. */
  public Span fieldSpan() {
    return span.first(field.length());
  }
}
