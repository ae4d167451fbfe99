package codelang.compiler.syntax;

import codelang.compiler.source.Span;

/** One token, with its text exactly as written. */
public record Token(TokenKind kind, Span span, String text) {
  /** Whether this is the name {@code word}, which has a meaning only in some places. */
  public boolean isWord(String word) {
    return kind == TokenKind.NAME && text.equals(word);
  }

  boolean isClassName() {
    return kind == TokenKind.NAME && Characters.startsClassName(text);
  }

  Name name() {
    return new Name(span, text);
  }

  /** How a message refers to this token. */
  String describe() {
    return switch (kind) {
      case NEWLINE -> "the end of the line";
      case INDENT -> "an indented line";
      case DEDENT -> "the end of the body";
      case END -> "the end of the file";
      case STRING -> "a string";
      case NUMBER -> "a number";
      default -> (kind.isKeyword() ? "the keyword '" : "'") + text + "'";
    };
  }
}
