package codelang.compiler.check;

import codelang.compiler.check.Finding.Code;
import codelang.compiler.check.Finding.Detail;
import codelang.compiler.diagnostic.Diagnostic.Severity;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Program;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.BinaryOperator;
import codelang.compiler.syntax.ExprNode;
import codelang.compiler.syntax.Lexer;
import codelang.compiler.syntax.Parser;
import codelang.compiler.syntax.Token;
import codelang.compiler.syntax.TokenKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a comment that was meant as an operator and its operand, as in {@code a | b}. */
final class CommentCheck extends Scanner {
  private final Visibility visibility;
  private final Set<Span> seen = new HashSet<>();
  private final Set<Expr> splices = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Finding> findings = new ArrayList<>();

  private CommentCheck(Visibility visibility) {
    this.visibility = visibility;
  }

  static List<Finding> of(Program program, Visibility visibility) {
    var check = new CommentCheck(visibility);
    check.scan(program);
    return check.findings;
  }

  @Override
  void expression(Expr expression, Site site) {
    boolean isInString = splices.remove(expression);
    if (isInString || expression instanceof Expr.Interpolation) {
      splices.addAll(expression.operands());
    }
    Span bar = isInString ? null : barAfter(expression.span());
    if (bar != null && seen.add(bar)) {
      String comment = bar.file().text().substring(bar.end(), endOfLine(bar));
      if (readsAsOperand(comment, expression, site)) {
        report(bar, site);
      }
    }
  }

  /** The start of a comment on the expression's line, or two bars that start the next line. */
  private static @Nullable Span barAfter(Span expression) {
    String text = expression.file().text();
    int at = skip(" \t)", text, expression.end());
    if (text.startsWith("|", at)) {
      return new Span(expression.file(), at, at + (text.startsWith("|>", at) ? 2 : 1));
    }
    int next = text.startsWith("\n", at) ? skip(" \t", text, at + 1) : at;
    return text.startsWith("||", next) ? new Span(expression.file(), next, next + 2) : null;
  }

  private static int skip(String characters, String text, int start) {
    int end = start;
    while (end < text.length() && characters.indexOf(text.charAt(end)) >= 0) {
      end++;
    }
    return end;
  }

  private static int endOfLine(Span span) {
    return span.file().lineStart(span.line()) + span.lineText().length();
  }

  private void report(Span operator, Site site) {
    String message = "'" + operator.text() + "' starts a comment, so what follows it is not used";
    Finding finding =
        site.finding(Code.COMMENT_AS_OPERAND, Severity.WARNING, operator, message)
            .with(Detail.ACTUAL, operator.text());
    findings.add(operator.text().equals("|") ? finding.with(Detail.SUGGESTION, "or") : finding);
  }

  /** After a number, {@code | x = 3} explains; after a comparison it may be another. */
  private boolean readsAsOperand(String comment, Expr before, Site site) {
    SourceFile text = before.span().file().withText(comment);
    List<Token> tokens = Lexer.tokens(text);
    List<String> names = variablesIn(tokens);
    if (names.isEmpty() || !names.stream().allMatch(name -> visibility.has(name, site))) {
      return false;
    }
    ExprNode operand = Parser.expression(text, tokens);
    if (operand instanceof ExprNode.Binary binary && binary.operator() == BinaryOperator.EQUAL) {
      return isCondition(before);
    }
    return operand != null;
  }

  private static List<String> variablesIn(List<Token> tokens) {
    var names = new ArrayList<String>();
    TokenKind previous = TokenKind.NEWLINE;
    for (Token token : tokens) {
      if (token.kind() == TokenKind.NAME
          && previous != TokenKind.DOT
          && previous != TokenKind.IN
          && previous != TokenKind.NOT_IN) {
        names.add(token.text());
      }
      previous = token.kind();
    }
    return names;
  }

  private static boolean isCondition(Expr expression) {
    return expression instanceof Expr.Binary binary
        ? binary.operator().givesBoolean()
        : expression instanceof Expr.Not || expression instanceof Expr.Member;
  }
}
