package codelang.compiler.resolve;

import codelang.compiler.source.Span;
import org.jspecify.annotations.Nullable;

/** One variable. Variables are compared by identity; two of them may share a spelling. */
public final class Variable {
  private final String name;
  private final Span declaration;
  private final boolean topLevel;
  private final boolean mayChangeType;
  private final @Nullable Variable previous;
  private boolean usedByHandler;

  Variable(
      String name,
      Span declaration,
      boolean topLevel,
      boolean mayChangeType,
      @Nullable Variable previous) {
    this.name = name;
    this.declaration = declaration;
    this.topLevel = topLevel;
    this.mayChangeType = mayChangeType;
    this.previous = previous;
  }

  /** The spelling, for messages. */
  public String name() {
    return name;
  }

  /** Where the name is introduced. */
  public Span declaration() {
    return declaration;
  }

  /** Whether it belongs to a file's outermost scope, and so lasts as long as the program. */
  public boolean isTopLevel() {
    return topLevel;
  }

  /** Whether it is exempt from the convention that a value keeps the type it first held. */
  public boolean mayChangeType() {
    return mayChangeType;
  }

  /**
   * Whether it is top-level and some handler reads or assigns it. Only such a variable can be read
   * before it has a value. This is settled once the program is resolved.
   */
  public boolean isUsedByHandler() {
    return usedByHandler;
  }

  /** The latest variable in scope when this one was introduced; the chain leads to all of them. */
  public @Nullable Variable previous() {
    return previous;
  }

  void markUsedByHandler() {
    usedByHandler = true;
  }

  @Override
  public String toString() {
    return name;
  }
}
