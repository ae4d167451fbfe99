package codelang.compiler.resolve;

import codelang.compiler.source.Span;

/** A label on an assignment, an entry or a field. It has no effect at run time. */
public record Annotation(Span span, Label label) {}
