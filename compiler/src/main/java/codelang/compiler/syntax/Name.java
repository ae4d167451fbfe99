package codelang.compiler.syntax;

import codelang.compiler.source.Span;

/** A name where it is written. */
public record Name(Span span, String text) {}
