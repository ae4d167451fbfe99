package codelang.compiler.syntax;

import codelang.compiler.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statements that both editions share, by recursive descent. Each grammar rule stands above the
 * method that reads it.
 *
 * <p>After an error the parser leaves a {@link StmtNode.Broken} and resumes at the next statement,
 * so that one run reports every independent mistake.
 */
abstract sealed class StatementParser permits BracedParser, IndentedParser {
  /** Where a statement stands. */
  record Context(boolean isTopLevel, boolean inLoop, boolean inHandler) {
    static final Context TOP_LEVEL = new Context(true, false, false);
    static final Context HANDLER = new Context(false, false, true);

    /** Under a header that did not parse, anything may be right. */
    static final Context UNKNOWN = new Context(false, true, true);

    Context nested() {
      return new Context(false, inLoop, inHandler);
    }

    Context loopBody() {
      return new Context(false, true, inHandler);
    }
  }

  final TokenCursor in;
  final LabelParser labels;
  final ExpressionParser expressions;

  StatementParser(TokenCursor in) {
    this.in = in;
    this.labels = new LabelParser(in);
    this.expressions = new ExpressionParser(in, labels);
  }

  abstract List<StmtNode> file();

  /** Adds one statement, or the two that it stands for, to {@code out}. */
  abstract void parseStatement(Context context, List<StmtNode> out);

  abstract List<StmtNode> body(Context context);

  abstract List<StmtNode> handlerBody();

  /** The body, if any, under the broken statement just skipped. */
  abstract List<StmtNode> bodyAfterError(Token offending, List<String> names);

  /** Takes a name that is about to be assigned or bound. */
  abstract Name variable();

  /** As {@link #parseStatement}, but recovers from an error. */
  final void statement(Context context, List<StmtNode> out) {
    Token first = in.peek();
    TokenCursor.Mark start = in.mark();
    try {
      parseStatement(context, out);
    } catch (SyntaxError e) {
      Token offending = in.peek();
      var names = new ArrayList<String>();
      for (Token token : in.skipStatement(start)) {
        names.add(token.text());
      }
      out.add(new StmtNode.Broken(first.span(), names, bodyAfterError(offending, names)));
    }
  }

  // simple = emit | link | "unlink" expr | "assert" expr | "return" expr | "break" | "continue"
  final StmtNode simpleStatement(Context context) {
    Token first = in.peek();
    return switch (first.kind()) {
      case EMIT -> emit();
      case LINK -> context.isTopLevel() ? topLevelLink() : link();
      case BREAK, CONTINUE -> jump(context);
      case RETURN -> returnStatement(context);
      case ASSERT -> {
        ExprNode condition = operandOfKeyword();
        yield new StmtNode.Assert(in.since(first), condition);
      }
      case UNLINK -> {
        ExprNode address = operandOfKeyword();
        yield new StmtNode.Unlink(in.since(first), address);
      }
      default -> throw in.unexpected("a statement", null);
    };
  }

  private ExprNode operandOfKeyword() {
    in.advance();
    return expressions.expression();
  }

  // if = "if" expr body
  final StmtNode ifStatement(Context context) {
    Token first = in.peek();
    ExprNode condition = operandOfKeyword();
    return new StmtNode.If(in.since(first), condition, body(context.nested()));
  }

  // iteration = [ [ VAR "," ] VAR "over" expr ]
  final StmtNode.@Nullable Iteration iteration() {
    if (!in.at(TokenKind.NAME)) {
      return null;
    }
    Name first = variable();
    Name second = in.accept(TokenKind.COMMA) ? variable() : null;
    in.expect(TokenKind.OVER);
    ExprNode container = expressions.expression();
    return second == null
        ? new StmtNode.Iteration(null, first, container)
        : new StmtNode.Iteration(first, second, container);
  }

  private StmtNode jump(Context context) {
    Token keyword = in.advance();
    if (!context.inLoop()) {
      in.report(keyword.span(), "'" + keyword.text() + "' outside a loop", null);
    }
    return keyword.kind() == TokenKind.BREAK
        ? new StmtNode.Break(keyword.span())
        : new StmtNode.Continue(keyword.span());
  }

  private StmtNode returnStatement(Context context) {
    Token keyword = in.advance();
    if (!context.inHandler()) {
      in.report(keyword.span(), "'return' outside a handler", null);
    }
    if (in.at(TokenKind.NEWLINE)) {
      throw in.unexpected("a particle to return", "return an empty one, such as 'Done {}'");
    }
    ExprNode value = expressions.expression();
    return new StmtNode.Return(in.since(keyword), value);
  }

  // emit = "emit" expr "to" ( "this" | "base" | "core" | IDENT ) [ "get" ( VAR | fields ) ]
  private StmtNode emit() {
    Token first = in.peek();
    ExprNode particle = operandOfKeyword();
    // Edition 1 reads a bare class name as a variable everywhere but here.
    if (particle instanceof ExprNode.Reference reference
        && Characters.startsClassName(reference.name())) {
      particle = expressions.emptyParticle(new Name(reference.span(), reference.name()));
    }
    in.expect(TokenKind.TO);
    Token target =
        in.at(TokenKind.THIS) || in.at(TokenKind.BASE) || in.at(TokenKind.CORE)
            ? in.advance()
            : in.expect(TokenKind.NAME, "'this', 'base', 'core' or a module's name");
    Name answer = null;
    List<StmtNode.Field> fields = null;
    if (in.accept(TokenKind.GET)) {
      if (in.at(TokenKind.OPEN_BRACE) && !in.isEditionOne()) {
        fields = fields();
      } else {
        answer = variable();
      }
    }
    return new StmtNode.Emit(in.since(first), particle, target, answer, fields);
  }

  // link = "link" PLAIN [ "as" IDENT ]
  private StmtNode topLevelLink() {
    Token first = in.advance();
    if (!in.at(TokenKind.STRING)) {
      throw in.unexpected("a path in quotes", "only a 'link' inside a body can compute its path");
    }
    String reference = StringParser.plain(in, "in a top-level link").value();
    Name alias = in.accept(TokenKind.AS) ? in.expect(TokenKind.NAME, "a name").name() : null;
    return new StmtNode.TopLevelLink(in.since(first), reference, alias);
  }

  // link = "link" expr "as" IDENT
  private StmtNode link() {
    Token first = in.peek();
    ExprNode path = operandOfKeyword();
    if (!in.accept(TokenKind.AS)) {
      throw in.unexpected("'as'", "a source file can be linked only at top level");
    }
    Name alias = in.expect(TokenKind.NAME, "a name").name();
    return new StmtNode.Link(in.since(first), path, alias);
  }

  final boolean atHandler() {
    TokenKind second = in.peek(1).kind();
    return in.peek().isClassName() && (second == TokenKind.OPEN_BRACE || second == TokenKind.ARROW);
  }

  // handler = CLASS [ fields ] "=>" body
  final StmtNode handler(Context context) {
    Token className = in.advance();
    List<StmtNode.Field> fields = in.at(TokenKind.OPEN_BRACE) ? fields() : List.of();
    Span header = in.since(className);
    in.expect(TokenKind.ARROW);
    expressions.checkClassName(className.name());
    checkTopLevel(context, className, "a handler");
    return new StmtNode.Handler(header, className.name(), fields, handlerBody());
  }

  final void checkTopLevel(Context context, Token first, String what) {
    if (!context.isTopLevel()) {
      in.report(first.span(), what + " can be defined only at top level", null);
    }
  }

  // fields = "{" list of IDENT [ "∈" label ] [ "as" VAR ] "}", with no "as" in edition 1
  private List<StmtNode.Field> fields() {
    Token opener = in.advance();
    var fields = new ArrayList<StmtNode.Field>();
    var names = new HashSet<String>();
    var variables = new HashSet<String>();
    for (boolean more = in.startList(TokenKind.CLOSE_BRACE);
        more;
        more = in.continueList(opener, TokenKind.CLOSE_BRACE, in.isEditionOne())) {
      StmtNode.Field field = field();
      Name variable = field.variable();
      if (!names.add(field.name().text())) {
        in.report(field.span(), "the field '" + field.name().text() + "' is listed twice", null);
      } else if (!variables.add(variable.text())) {
        in.report(variable.span(), "this list binds '" + variable.text() + "' twice", null);
      } else {
        fields.add(field);
      }
    }
    return fields;
  }

  private StmtNode.Field field() {
    Token name = in.expect(TokenKind.NAME, "a field name");
    LabelNode label = labels.note();
    Name variable = name.name();
    if (!in.isEditionOne()) {
      if (in.accept(TokenKind.AS)) {
        variable = variable();
      } else {
        checkVariableName(name, "rename it: '" + name.text() + " as name'");
      }
    }
    return new StmtNode.Field(in.since(name), name.name(), label, variable);
  }

  /** Edition 2 keeps class names and {@code length} for their own uses. */
  final void checkVariableName(Token name, String help) {
    if (name.isClassName()) {
      in.report(
          name.span(), "'" + name.text() + "' is a class name, so it cannot be a variable", help);
    } else if (name.isWord("length")) {
      in.report(name.span(), "'length' is reserved for indices, so it cannot be a variable", help);
    }
  }

  /** Takes the {@code =} or {@code +=} of an assignment to {@code name}; true if it adds. */
  final boolean assignmentOperator(Token name) {
    if (in.at(TokenKind.EQUAL) || in.at(TokenKind.PLUS_EQUAL)) {
      return in.advance().kind() == TokenKind.PLUS_EQUAL;
    }
    refuseForeignWord(name);
    String help =
        switch (in.peek().kind()) {
          case OPEN_PAREN ->
              "there are no calls: emit a particle to a handler, 'Name { field } => …'";
          case OPEN_BRACE, ARROW -> "a handler's name starts with a letter from A to Z";
          default -> "an expression alone is not a statement";
        };
    throw in.unexpected("'=' or '+='", help);
  }

  final void refuseForeignWord(Token word) {
    String help = ForeignWords.helpFor(word.text());
    if (help != null) {
      throw in.fail(word.span(), "there is no '" + word.text() + "' statement", help);
    }
  }
}
