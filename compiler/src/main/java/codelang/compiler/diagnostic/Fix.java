package codelang.compiler.diagnostic;

import codelang.compiler.source.Span;

/** The edit that a diagnostic's help describes, which an editor offers to make. */
public record Fix(Span span, String replacement) {}
