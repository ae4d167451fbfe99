package codelang.compiler.syntax;

import codelang.compiler.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses the expressions of both editions, with one method for each level of precedence. */
final class ExpressionParser {
  private static final Set<String> KIND_NAMES =
      Set.of("Number", "String", "Boolean", "Null", "Array", "Object");

  private final TokenCursor in;
  private final LabelParser labels;

  ExpressionParser(TokenCursor in, LabelParser labels) {
    this.in = in;
    this.labels = labels;
  }

  // expr = conjunction { "or" conjunction }
  ExprNode expression() {
    Token first = in.peek();
    ExprNode left = conjunction();
    while (in.accept(TokenKind.OR)) {
      left = binary(first, left, BinaryOperator.OR, conjunction());
    }
    return left;
  }

  // conjunction = negation { "and" negation }
  private ExprNode conjunction() {
    Token first = in.peek();
    ExprNode left = negation();
    while (in.accept(TokenKind.AND)) {
      left = binary(first, left, BinaryOperator.AND, negation());
    }
    return left;
  }

  // negation = "not" negation | comparison
  private ExprNode negation() {
    if (!in.at(TokenKind.NOT)) {
      return comparison();
    }
    in.enter();
    Token not = in.advance();
    ExprNode operand = negation();
    in.leave();
    return new ExprNode.Not(in.since(not), operand);
  }

  // comparison = member [ ( "=" | "≠" | "<" | ">" | "≤" | "≥" ) member ]
  private ExprNode comparison() {
    Token first = in.peek();
    ExprNode left = member();
    BinaryOperator operator = comparisonOperator();
    if (operator == null) {
      return left;
    }
    in.advance();
    ExprNode comparison = binary(first, left, operator, member());
    if (comparisonOperator() != null) {
      throw in.fail(in.peek().span(), "comparisons do not chain", "join the two with 'and'");
    }
    return comparison;
  }

  private @Nullable BinaryOperator comparisonOperator() {
    return switch (in.peek().kind()) {
      case EQUAL -> BinaryOperator.EQUAL;
      case NOT_EQUAL -> BinaryOperator.NOT_EQUAL;
      case LESS -> BinaryOperator.LESS;
      case GREATER -> BinaryOperator.GREATER;
      case LESS_EQUAL -> BinaryOperator.LESS_EQUAL;
      case GREATER_EQUAL -> BinaryOperator.GREATER_EQUAL;
      default -> null;
    };
  }

  // member = sum [ ( "∈" | "∉" ) label ]
  private ExprNode member() {
    Token first = in.peek();
    ExprNode value = sum();
    if (!in.at(TokenKind.IN) && !in.at(TokenKind.NOT_IN)) {
      return value;
    }
    Token operator = in.advance();
    boolean negated = operator.kind() == TokenKind.NOT_IN;
    if (negated && in.isEditionOne()) {
      in.report(operator.span(), "edition 1 has no '∉'", "write 'not (value ∈ Name)'");
    }
    LabelNode label = labels.label();
    var member = new ExprNode.Member(in.since(first), value, label);
    return negated ? new ExprNode.Not(member.span(), member) : member;
  }

  // sum = product { ( "+" | "-" ) product }
  private ExprNode sum() {
    Token first = in.peek();
    ExprNode left = product();
    while (in.at(TokenKind.PLUS) || in.at(TokenKind.MINUS)) {
      boolean adds = in.advance().kind() == TokenKind.PLUS;
      left = binary(first, left, adds ? BinaryOperator.ADD : BinaryOperator.SUBTRACT, product());
    }
    return left;
  }

  // product = unary { ( "*" | "/" ) unary }
  private ExprNode product() {
    Token first = in.peek();
    ExprNode left = unary();
    while (in.at(TokenKind.STAR) || in.at(TokenKind.SLASH)) {
      boolean times = in.advance().kind() == TokenKind.STAR;
      left = binary(first, left, times ? BinaryOperator.MULTIPLY : BinaryOperator.DIVIDE, unary());
    }
    return left;
  }

  private ExprNode binary(Token first, ExprNode left, BinaryOperator operator, ExprNode right) {
    return new ExprNode.Binary(in.since(first), operator, left, right);
  }

  // unary = "-" unary | postfix
  private ExprNode unary() {
    if (!in.at(TokenKind.MINUS)) {
      return postfix();
    }
    in.enter();
    Token minus = in.advance();
    ExprNode operand = unary();
    in.leave();
    return new ExprNode.Negate(in.since(minus), operand);
  }

  // postfix = primary { "." IDENT | index | range }
  private ExprNode postfix() {
    Token first = in.peek();
    ExprNode value = primary();
    while (true) {
      if (in.accept(TokenKind.DOT)) {
        Name name = fieldName();
        value = new ExprNode.Field(in.since(first), value, name);
      } else if (in.at(TokenKind.OPEN_BRACKET)
          || (in.at(TokenKind.OPEN_PAREN) && !in.isEditionOne())) {
        value = indexOrRange(first, value);
      } else {
        return value;
      }
    }
  }

  /** Takes the name after a dot. */
  Name fieldName() {
    if (in.peek().kind().isKeyword()) {
      throw in.unexpected("a field name", "write [\"" + in.peek().text() + "\"]");
    }
    return in.expect(TokenKind.NAME, "a field name").name();
  }

  // index = "[" [NL] expr [NL] "]"
  // range = ( "[" | "(" ) [NL] expr [NL] "," [NL] expr [NL] ( "]" | ")" )
  private ExprNode indexOrRange(Token first, ExprNode target) {
    Token opener = in.peek();
    boolean square = opener.kind() == TokenKind.OPEN_BRACKET;
    if (in.peek(1).kind() == TokenKind.CLOSE_PAREN && !square) {
      in.advance();
      throw notACall();
    }
    ExprNode from = afterOpener();
    if (in.peek().text().equals(":") && !in.isEditionOne()) {
      throw in.fail(in.peek().span(), "unexpected character ':'", "a range is 'xs[from, to)'");
    }
    if (in.isEditionOne() || !in.at(TokenKind.COMMA)) {
      if (!square) {
        throw notACall();
      }
      in.close(opener, TokenKind.CLOSE_BRACKET);
      return new ExprNode.Index(in.since(first), target, from);
    }
    ExprNode to = afterOpener();
    if (!in.at(TokenKind.CLOSE_BRACKET) && !in.at(TokenKind.CLOSE_PAREN)) {
      throw in.unclosed(opener, "']' or ')'");
    }
    boolean includesTo = in.advance().kind() == TokenKind.CLOSE_BRACKET;
    return new ExprNode.Range(in.since(first), target, from, square, to, includesTo);
  }

  private SyntaxError notACall() {
    return in.unexpected(
        "a range", "there are no calls: index with 'xs[i]', or emit a particle to a handler");
  }

  /** Takes a bracket or a range's comma, then {@code [NL] expr [NL]}. */
  ExprNode afterOpener() {
    in.enter();
    in.advance();
    in.accept(TokenKind.NEWLINE);
    ExprNode inner = expression();
    in.accept(TokenKind.NEWLINE);
    in.leave();
    return inner;
  }

  // primary = NUMBER | STRING | "true" | "false" | "null" | VAR | CLASS [ object ]
  //         | object | array | "(" [NL] expr [NL] ")"
  private ExprNode primary() {
    Token first = in.peek();
    return switch (first.kind()) {
      case NUMBER, TRUE, FALSE, NULL -> constant(in.advance());
      case STRING -> StringParser.string(in);
      case NAME -> named();
      case OPEN_BRACE -> object(first, null);
      case OPEN_BRACKET -> array();
      case OPEN_PAREN -> {
        ExprNode inner = afterOpener();
        in.close(first, TokenKind.CLOSE_PAREN);
        yield inner;
      }
      case NEWLINE ->
          throw in.unexpected("an expression", "an expression cannot continue on the next line");
      default -> throw in.unexpected("an expression", null);
    };
  }

  /** The value of a number, {@code true}, {@code false} or {@code null}. */
  static ExprNode.Constant constant(Token token) {
    return switch (token.kind()) {
      case NUMBER -> new ExprNode.NumberLiteral(token.span(), Double.parseDouble(token.text()));
      case NULL -> new ExprNode.NullLiteral(token.span());
      default -> new ExprNode.BooleanLiteral(token.span(), token.kind() == TokenKind.TRUE);
    };
  }

  /** A class name without braces is the empty particle, but in edition 1 a variable. */
  private ExprNode named() {
    Token name = in.advance();
    if (name.isClassName() && in.at(TokenKind.OPEN_BRACE)) {
      return object(name, name.name());
    }
    return name.isClassName() && !in.isEditionOne()
        ? emptyParticle(name.name())
        : new ExprNode.Reference(name.span(), name.text());
  }

  ExprNode emptyParticle(Name className) {
    checkClassName(className);
    return new ExprNode.ObjectLiteral(className.span(), className, List.of());
  }

  void checkClassName(Name className) {
    if (KIND_NAMES.contains(className.text())) {
      in.report(
          className.span(), "'" + className.text() + "' is a kind, so it cannot be a class", null);
    }
  }

  // array = "[" list of expr "]"
  private ExprNode array() {
    in.enter();
    Token opener = in.advance();
    var elements = new ArrayList<ExprNode>();
    for (boolean more = in.startList(TokenKind.CLOSE_BRACKET);
        more;
        more = in.continueList(opener, TokenKind.CLOSE_BRACKET, false)) {
      elements.add(expression());
    }
    in.leave();
    return new ExprNode.ArrayLiteral(in.since(opener), elements);
  }

  // object = "{" list of entry "}"
  private ExprNode object(Token first, @Nullable Name className) {
    in.enter();
    Token opener = in.advance();
    var entries = new ArrayList<ExprNode.Entry>();
    for (boolean more = in.startList(TokenKind.CLOSE_BRACE);
        more;
        more = in.continueList(opener, TokenKind.CLOSE_BRACE, false)) {
      entries.add(entry());
    }
    in.leave();
    Span span = in.since(first);
    if (className != null) {
      checkClassName(className);
    }
    return new ExprNode.ObjectLiteral(span, className, entries);
  }

  // entry = ( IDENT | STRING ) [ "∈" label ] "=" [NL] expr
  private ExprNode.Entry entry() {
    ExprNode key = key();
    LabelNode label = labels.note();
    in.expect(TokenKind.EQUAL);
    in.accept(TokenKind.NEWLINE);
    return new ExprNode.Entry(key, label, expression());
  }

  private ExprNode key() {
    if (in.at(TokenKind.STRING)) {
      return StringParser.string(in);
    }
    if (in.peek().kind().isKeyword()) {
      throw in.unexpected("a key", "put it in quotes: \"" + in.peek().text() + "\"");
    }
    Token name = in.expect(TokenKind.NAME, "a key");
    return new ExprNode.StringLiteral(name.span(), name.text());
  }
}
