package codelang.compiler.syntax;

import org.jspecify.annotations.Nullable;

/** What a token is. A keyword or symbol has a fixed spelling. */
public enum TokenKind {
  NAME,
  NUMBER,
  STRING,
  COMMENT,
  NEWLINE,
  INDENT,
  DEDENT,
  END,
  /** Text that is no token. {@link StrayText} says what is wrong with it. */
  STRAY,

  AND("and"),
  AS("as"),
  ASSERT("assert"),
  BASE("base"),
  BREAK("break"),
  CONTINUE("continue"),
  CORE("core"),
  EMIT("emit"),
  FALSE("false"),
  GET("get"),
  IF("if"),
  IS("is"),
  LINK("link"),
  LOOP("loop"),
  NOT("not"),
  NULL("null"),
  OR("or"),
  OVER("over"),
  RETURN("return"),
  THIS("this"),
  TO("to"),
  TRUE("true"),
  UNLINK("unlink"),
  /** A keyword in edition 1 only. The lexer calls it a name and {@link Layout} corrects that. */
  LET("let"),
  /** As {@link #LET}. */
  EXPORT("export"),

  OPEN_PAREN("("),
  CLOSE_PAREN(")"),
  OPEN_BRACKET("["),
  CLOSE_BRACKET("]"),
  OPEN_BRACE("{"),
  CLOSE_BRACE("}"),
  COMMA(","),
  DOT("."),
  PLUS_EQUAL("+="),
  PLUS("+"),
  MINUS("-"),
  STAR("*"),
  SLASH("/"),
  ARROW("=>"),
  EQUAL("="),
  NOT_EQUAL("≠"),
  LESS("<"),
  GREATER(">"),
  LESS_EQUAL("≤"),
  GREATER_EQUAL("≥"),
  IN("∈"),
  NOT_IN("∉"),
  UNION("∪"),
  ELLIPSIS("…");

  private final @Nullable String spelling;

  TokenKind() {
    this.spelling = null;
  }

  TokenKind(String spelling) {
    this.spelling = spelling;
  }

  public @Nullable String spelling() {
    return spelling;
  }

  public boolean isKeyword() {
    return spelling != null && Characters.startsName(spelling.charAt(0));
  }

  public boolean isOpener() {
    return this == OPEN_PAREN || this == OPEN_BRACKET || this == OPEN_BRACE;
  }

  public boolean isCloser() {
    return this == CLOSE_PAREN || this == CLOSE_BRACKET || this == CLOSE_BRACE;
  }

  /** Whether an operand can end with this, so that a bracket after it opens an index or range. */
  public boolean endsOperand() {
    return switch (this) {
      case NAME, NUMBER, STRING, TRUE, FALSE, NULL -> true;
      default -> isCloser();
    };
  }

  /** The bracket depth after this token. Kinds need not pair, because ranges mix them. */
  public int depthAfter(int depth) {
    return isOpener() ? depth + 1 : isCloser() ? Math.max(0, depth - 1) : depth;
  }
}
