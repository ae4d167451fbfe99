package codelang.compiler.check;

import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Kind;
import codelang.compiler.source.Span;

/**
 * What a message about a type is about.
 *
 * @param isCode whether the text is an expression, such as {@code user.name}, and not a phrase
 */
record Subject(String text, boolean isCode) {
  private static final int LONGEST_QUOTE = 60;

  static Subject phrase(String text) {
    return new Subject(text, false);
  }

  static Subject code(String text) {
    return new Subject(text, true);
  }

  /** Quotes the source if it is short, and else says {@code otherwise}. */
  static Subject quoting(Span span, String otherwise) {
    boolean isShort = span.end() - span.start() <= LONGEST_QUOTE && !span.text().contains("\n");
    return isShort ? code(span.text()) : phrase(otherwise);
  }

  /** An operand of {@code +} that is an array or an object. */
  static Subject operand(Expr operand, Type type) {
    String otherwise = type.is(Kind.ARRAY) ? "the array" : "the object";
    boolean isNamed =
        operand instanceof Expr.Read
            || operand instanceof Expr.Field
            || operand instanceof Expr.Index;
    return isNamed ? quoting(operand.span(), otherwise) : phrase(otherwise);
  }

  Subject field(String key) {
    return isCode && key.matches("[\\p{L}_][\\p{L}\\p{N}_]*")
        ? code(text + "." + key)
        : phrase("'" + key + "' in " + this);
  }

  Subject elements() {
    return phrase("the elements of " + this);
  }

  Subject values() {
    return phrase("the values of " + this);
  }

  @Override
  public String toString() {
    return isCode ? "'" + text + "'" : text;
  }
}
