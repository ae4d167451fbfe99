package codelang.compiler.syntax;

import codelang.compiler.source.Span;
import java.util.ArrayList;
import java.util.List;

/** The statements of edition 1, whose bodies are in braces. */
final class BracedParser extends StatementParser {
  BracedParser(TokenCursor in) {
    super(in);
  }

  // file = { stmt NL }
  @Override
  List<StmtNode> file() {
    var statements = new ArrayList<StmtNode>();
    while (!in.at(TokenKind.END)) {
      statement(Context.TOP_LEVEL, statements);
      in.accept(TokenKind.NEWLINE);
    }
    return statements;
  }

  // block = "{" [NL] [ stmt { NL stmt } [NL] ] "}"
  @Override
  List<StmtNode> body(Context context) {
    in.enter();
    Token opener = in.expect(TokenKind.OPEN_BRACE);
    var body = new ArrayList<StmtNode>();
    in.accept(TokenKind.NEWLINE);
    while (!in.at(TokenKind.CLOSE_BRACE) && !in.at(TokenKind.END)) {
      statement(context, body);
      in.accept(TokenKind.NEWLINE);
    }
    in.close(opener, TokenKind.CLOSE_BRACE);
    in.leave();
    return body;
  }

  @Override
  List<StmtNode> handlerBody() {
    return body(Context.HANDLER);
  }

  /** The braces of a broken statement are skipped with it. */
  @Override
  List<StmtNode> bodyAfterError(Token offending, List<String> names) {
    return List.of();
  }

  // stmt = [ "export" ] let | block | if | loop | handler | assign | simple
  @Override
  void parseStatement(Context context, List<StmtNode> out) {
    StmtNode statement =
        switch (in.peek().kind()) {
          case EXPORT, LET -> let(context);
          case OPEN_BRACE -> bareBlock(context);
          case IF -> ifStatement(context);
          case LOOP -> loop(context, out);
          case NAME -> atHandler() ? handler(context) : assignment();
          default -> simpleStatement(context);
        };
    if (!in.at(TokenKind.NEWLINE) && !in.at(TokenKind.CLOSE_BRACE)) {
      refuseForeignWord(in.peek());
      throw in.unexpected("the end of the statement", null);
    }
    out.add(statement);
  }

  // let = "let" NAME [ "∈" label ] "=" expr
  private StmtNode let(Context context) {
    Token first = in.peek();
    boolean exported = in.accept(TokenKind.EXPORT);
    if (exported) {
      checkTopLevel(context, first, "an export");
    }
    in.expect(TokenKind.LET);
    Name name = variable();
    labels.note();
    in.expect(TokenKind.EQUAL);
    ExprNode value = expressions.expression();
    return new StmtNode.Let(in.since(first), name, exported, value);
  }

  private StmtNode bareBlock(Context context) {
    Span opener = in.peek().span();
    return new StmtNode.If(
        opener, new ExprNode.BooleanLiteral(opener, true), body(context.nested()));
  }

  // loop = "loop" iteration [ "get" NAME [ "=" expr ] ] block
  // The accumulator after "get" is a let before the loop.
  private StmtNode loop(Context context, List<StmtNode> out) {
    Token first = in.advance();
    StmtNode.Iteration iteration = iteration();
    if (in.at(TokenKind.GET)) {
      Token get = in.advance();
      Name name = variable();
      ExprNode initial =
          in.accept(TokenKind.EQUAL)
              ? expressions.expression()
              : new ExprNode.NullLiteral(name.span());
      out.add(new StmtNode.Let(in.since(get), name, false, initial));
    }
    return new StmtNode.Loop(in.since(first), iteration, body(context.loopBody()));
  }

  // assign = NAME ( "=" | "+=" ) expr
  private StmtNode assignment() {
    Token name = in.advance();
    if (in.at(TokenKind.DOT) || in.at(TokenKind.OPEN_BRACKET)) {
      throw in.fail(
          in.peek().span(),
          "edition 1 cannot assign a part of a value",
          "build a new value, as in 'o = o + { key = value }'");
    }
    boolean adds = assignmentOperator(name);
    ExprNode value = expressions.expression();
    return new StmtNode.Assign(in.since(name), name.name(), null, adds, value);
  }

  @Override
  Name variable() {
    return in.expect(TokenKind.NAME, "a variable's name").name();
  }
}
