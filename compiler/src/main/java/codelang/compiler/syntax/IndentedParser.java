package codelang.compiler.syntax;

import java.util.ArrayList;
import java.util.List;

/** The statements of edition 2, whose bodies are indented. */
final class IndentedParser extends StatementParser {
  IndentedParser(TokenCursor in) {
    super(in);
  }

  // program = { sep } { stmt { sep } }
  @Override
  List<StmtNode> file() {
    var statements = new ArrayList<StmtNode>();
    do {
      separators();
      statements(Context.TOP_LEVEL, statements);
    } while (in.accept(TokenKind.DEDENT)); // One is left over only after an error.
    return statements;
  }

  private void statements(Context context, List<StmtNode> out) {
    while (!in.at(TokenKind.DEDENT) && !in.at(TokenKind.END)) {
      statement(context, out);
      separators();
    }
  }

  // sep = NL | ","
  private void separators() {
    while (in.at(TokenKind.NEWLINE) || in.at(TokenKind.COMMA)) {
      Token separator = in.advance();
      if (separator.kind() == TokenKind.COMMA && in.at(TokenKind.NEWLINE)) {
        in.reportCommaAtEndOfLine(separator);
      }
    }
  }

  // stmt = if | loop | handler | ( assign | typedef | simple ), then a sep
  @Override
  void parseStatement(Context context, List<StmtNode> out) {
    if (in.at(TokenKind.INDENT)) {
      in.report(in.peek().span(), "unexpected indentation", "line it up with the line above");
      out.addAll(indentedBlock(context));
    } else if (in.at(TokenKind.IF)) {
      out.add(ifStatement(context));
    } else if (in.at(TokenKind.LOOP)) {
      out.add(loop(context));
    } else if (atHandler()) {
      out.add(handler(context));
    } else {
      StmtNode statement =
          atTypeDefinition()
              ? typeDefinition(context)
              : in.at(TokenKind.NAME) ? assignment() : simpleStatement(context);
      if (!in.at(TokenKind.NEWLINE) && !in.at(TokenKind.COMMA)) {
        throw in.unexpected("the end of the statement", null);
      }
      out.add(statement);
    }
  }

  // loop = "loop" iteration body
  private StmtNode loop(Context context) {
    Token first = in.advance();
    StmtNode.Iteration iteration = iteration();
    return new StmtNode.Loop(in.since(first), iteration, body(context.loopBody()));
  }

  // body = "," stmt | NL INDENT stmt { sep } { stmt { sep } } DEDENT
  @Override
  List<StmtNode> body(Context context) {
    if (in.at(TokenKind.COMMA)) {
      Token comma = in.advance();
      if (!in.at(TokenKind.NEWLINE)) {
        return oneStatement(context);
      }
      in.reportCommaAtEndOfLine(comma);
    }
    if (!in.at(TokenKind.NEWLINE) || in.peek(1).kind() != TokenKind.INDENT) {
      throw in.unexpected(
          "a body",
          in.peek().isWord("in")
              ? "'in' is not an operator; the module \"arrays\" has Contains"
              : "indent it on the next line, or put one statement after a ','");
    }
    in.advance();
    return indentedBlock(context);
  }

  @Override
  List<StmtNode> handlerBody() {
    boolean isBare = !in.at(TokenKind.COMMA) && !in.at(TokenKind.NEWLINE);
    return isBare ? oneStatement(Context.HANDLER) : body(Context.HANDLER);
  }

  private List<StmtNode> oneStatement(Context context) {
    in.enter();
    var body = new ArrayList<StmtNode>();
    statement(context, body);
    in.leave();
    return body;
  }

  private List<StmtNode> indentedBlock(Context context) {
    in.enter();
    in.advance();
    var body = new ArrayList<StmtNode>();
    statements(context, body);
    in.accept(TokenKind.DEDENT);
    in.leave();
    return body;
  }

  @Override
  List<StmtNode> bodyAfterError(Token offending, List<String> names) {
    if (!in.at(TokenKind.NEWLINE) || in.peek(1).kind() != TokenKind.INDENT) {
      return List.of();
    }
    in.advance();
    if (offending.kind() != TokenKind.NEWLINE && in.canNest()) {
      return indentedBlock(Context.UNKNOWN);
    }
    // The line stopped short, so what is indented under it is probably its own continuation.
    int open = 0;
    do {
      Token token = in.advance();
      names.add(token.text());
      open += token.kind() == TokenKind.INDENT ? 1 : token.kind() == TokenKind.DEDENT ? -1 : 0;
    } while (open > 0);
    return List.of();
  }

  private boolean atTypeDefinition() {
    return in.peek().isWord("type")
        && in.peek(1).isClassName()
        && in.peek(2).kind() == TokenKind.EQUAL;
  }

  // typedef = "type" CLASS "=" [NL] label
  private StmtNode typeDefinition(Context context) {
    Token first = in.advance();
    Name name = in.advance().name();
    in.advance();
    in.accept(TokenKind.NEWLINE);
    LabelNode label = labels.label();
    var definition = new StmtNode.TypeDefinition(in.since(first), name, label);
    checkTopLevel(context, first, "a type");
    return definition;
  }

  // assign = VAR ( [ "∈" label ] | step { step } ) ( "=" | "+=" ) expr
  private StmtNode assignment() {
    Token name = in.advance();
    var steps = new ArrayList<StmtNode.Step>();
    while (in.at(TokenKind.DOT) || in.at(TokenKind.OPEN_BRACKET)) {
      steps.add(step());
    }
    if (!steps.isEmpty() && in.at(TokenKind.IN)) {
      throw in.fail(in.peek().span(), "only a whole variable can have a label", null);
    }
    LabelNode label = labels.note();
    boolean adds = assignmentOperator(name);
    checkAssignable(name);
    ExprNode value = expressions.expression();
    return steps.isEmpty()
        ? new StmtNode.Assign(in.since(name), name.name(), label, adds, value)
        : new StmtNode.AssignPart(in.since(name), name.name(), steps, adds, value);
  }

  // step = "." IDENT | "[" [NL] expr [NL] "]"
  private StmtNode.Step step() {
    Token first = in.peek();
    if (in.accept(TokenKind.DOT)) {
      Name field = expressions.fieldName();
      var key = new ExprNode.StringLiteral(field.span(), field.text());
      return new StmtNode.Step(in.since(first), key, true);
    }
    ExprNode key = expressions.afterOpener();
    if (in.at(TokenKind.COMMA)) {
      throw in.fail(in.peek().span(), "a range cannot be assigned", null);
    }
    in.close(first, TokenKind.CLOSE_BRACKET);
    return new StmtNode.Step(in.since(first), key, false);
  }

  @Override
  Name variable() {
    Token name = in.expect(TokenKind.NAME, "a variable's name");
    checkAssignable(name);
    return name.name();
  }

  private void checkAssignable(Token name) {
    checkVariableName(name, name.isClassName() ? "start it in lower case" : "call it 'size'");
  }
}
