package codelang.compiler.syntax;

import codelang.compiler.source.Span;
import java.util.ArrayList;
import java.util.List;

/** Reads the escapes and splices of one string token. */
final class StringParser {
  private final TokenCursor in;
  private final Token token;
  private final String text;
  private final List<ExprNode> parts = new ArrayList<>();
  private final StringBuilder literal = new StringBuilder();
  private int at = 1;

  private StringParser(TokenCursor in, Token token) {
    this.in = in;
    this.token = token;
    this.text = token.text();
  }

  /** Takes the string that is next: a literal or an interpolation. */
  static ExprNode string(TokenCursor in) {
    return new StringParser(in, in.advance()).parse();
  }

  /** Takes the string that is next, which must have no splice since it stands {@code where}. */
  static ExprNode.StringLiteral plain(TokenCursor in, String where) {
    ExprNode string = string(in);
    if (string instanceof ExprNode.StringLiteral plain) {
      return plain;
    }
    throw in.fail(string.span(), "a string " + where + " cannot have a splice", null);
  }

  private ExprNode parse() {
    while (at < text.length() - 1) {
      switch (text.charAt(at)) {
        case '\\' -> escape();
        case '$' -> splice();
        default -> literal.append(text.charAt(at++));
      }
    }
    if (parts.isEmpty()) {
      return new ExprNode.StringLiteral(token.span(), literal.toString());
    }
    endLiteral();
    return new ExprNode.Interpolation(token.span(), parts);
  }

  private void escape() {
    int escaped = text.codePointAt(at + 1);
    switch (escaped) {
      case 'n' -> literal.append('\n');
      case 't' -> literal.append('\t');
      case '"', '\\', '$' -> literal.appendCodePoint(escaped);
      default ->
          throw in.fail(
              span(at, at + 1),
              "unknown escape: '\\' followed by " + StrayText.describe(escaped),
              "the escapes are \\n, \\t, \\\", \\$ and \\\\");
    }
    at += 2;
  }

  // splice = "$" word { "." word }
  private void splice() {
    int start = at;
    if (!Characters.nameStartsAt(text, start + 1)) {
      throw in.fail(
          span(start, start + 1),
          "'$' must be followed by a name",
          "a splice is '$name'; a dollar sign is '\\$'");
    }
    endLiteral();
    Name variable = wordAfterSign();
    ExprNode value = new ExprNode.Reference(variable.span(), variable.text());
    while (text.charAt(at) == '.' && Characters.nameStartsAt(text, at + 1)) {
      Name field = wordAfterSign();
      value = new ExprNode.Field(variable.span().through(field.span()), value, field);
    }
    parts.add(value);
  }

  private Name wordAfterSign() {
    int start = at + 1;
    at = Characters.endOfName(text, start);
    return new Name(span(start, at), text.substring(start, at));
  }

  private void endLiteral() {
    if (!literal.isEmpty()) {
      parts.add(new ExprNode.StringLiteral(token.span(), literal.toString()));
      literal.setLength(0);
    }
  }

  private Span span(int from, int to) {
    return new Span(token.span().file(), token.span().start() + from, token.span().start() + to);
  }
}
