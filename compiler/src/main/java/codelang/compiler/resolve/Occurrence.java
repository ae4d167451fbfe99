package codelang.compiler.resolve;

import codelang.compiler.source.Span;

/** One place where a symbol is named. A name may be several, as a field that is bound is. */
public record Occurrence(Span span, Symbol symbol, Role role) {
  /** What the place does with the symbol. */
  public enum Role {
    DEFINITION,
    READ,
    WRITE
  }

  public boolean isDefinition() {
    return role == Role.DEFINITION;
  }
}
