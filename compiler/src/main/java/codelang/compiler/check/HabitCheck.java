package codelang.compiler.check;

import codelang.compiler.check.Finding.Code;
import codelang.compiler.check.Finding.Detail;
import codelang.compiler.diagnostic.Diagnostic.Severity;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Label;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.Characters;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds what other languages write for one thing, and this one accepts as another. */
final class HabitCheck extends Scanner {
  private static final Map<String, String> FOREIGN_CONSTANTS =
      Map.of(
          "True", "true", "TRUE", "true", "False", "false", "FALSE", "false", "None", "null", "Nil",
          "null", "NULL", "null");

  private static final Pattern LEADING_ZERO = Pattern.compile("0[0-9]{2,}");
  private static final Pattern COMMA = Pattern.compile("[ \t)]*+,");

  private record Constant(Span span, Site site) {}

  private final List<Finding> findings = new ArrayList<>();
  private final List<Constant> constants = new ArrayList<>();

  /** The classes that the program evidently means as classes. */
  private final Set<String> classes = new HashSet<>();

  private HabitCheck() {}

  static List<Finding> of(Program program) {
    var check = new HabitCheck();
    check.scan(program);
    for (Handler handler : program.handlers()) {
      check.classes.add(handler.className());
      check.inlineBody(handler.span(), handler.body(), new Site(handler.span(), handler));
    }
    check.constants.forEach(check::constant);
    return check.findings;
  }

  @Override
  void statement(Stmt statement, Site site) {
    if (statement instanceof Stmt.Return exit) {
      meansClass(exit.value());
    } else if (statement instanceof Stmt.Emit emit) {
      meansClass(emit.particle());
    } else if (!(statement instanceof Stmt.Include)) {
      inlineBody(statement.span(), statement.body(), site);
    }
  }

  private void meansClass(Expr particle) {
    if (particle instanceof Expr.ObjectLiteral object && object.literalClass() != null) {
      classes.add(object.literalClass());
    }
  }

  /** {@code if bad, x = 0, break} */
  private void inlineBody(Span header, List<Stmt> body, Site site) {
    if (body.size() != 1 || !body.get(0).body().isEmpty()) {
      return;
    }
    Span only = body.get(0).span();
    String text = header.file().text();
    if (only.line() == header.after().line()
        && COMMA.matcher(text).region(only.end(), text.length()).lookingAt()) {
      warn(
          site,
          only.after(),
          "a body on its header's line is one statement, so what follows this ',' is outside it");
    }
  }

  @Override
  void label(Label label, Site site) {
    if (label instanceof Label.OfClass ofClass) {
      classes.add(ofClass.className());
    }
  }

  @Override
  void expression(Expr expression, Site site) {
    if (expression instanceof Expr.NumberLiteral number) {
      number(number.span(), site);
    } else if (expression instanceof Expr.Index index) {
      position(index.index(), site);
    } else if (expression instanceof Expr.Range range) {
      position(range.from(), site);
      position(range.to(), site);
    } else if (expression instanceof Expr.Negate negate) {
      doubleMinus(negate, site);
    } else if (expression instanceof Expr.ArrayLiteral array) {
      array.elements().stream().skip(1).forEach(element -> continuedLine(element, site));
    } else if (expression instanceof Expr.ObjectLiteral object) {
      object(object, site);
    }
  }

  /** {@code 0755}, and the second half of {@code 1,000} */
  private void number(Span span, Site site) {
    if (span.file().text().charAt(span.start()) == '0'
        && LEADING_ZERO.matcher(span.text()).matches()) {
      warn(site, span, "a leading zero makes no number octal, and a ',' does not group digits");
    }
  }

  /** {@code xs[-1]} */
  private void position(Expr index, Site site) {
    if (index instanceof Expr.Negate negate
        && negate.operand() instanceof Expr.NumberLiteral number
        && number.value() >= 1) {
      suggest(
          site,
          index.span(),
          "a negative index does not count from the end",
          "length - " + number.span().text());
    }
  }

  /** {@code --n}, and {@code x = 1 -- note} */
  private void doubleMinus(Expr.Negate negate, Site site) {
    Span span = negate.span();
    String text = span.file().text();
    if (text.startsWith("--", span.start() - 1) && !(negate.operand() instanceof Expr.Constant)) {
      var both = new Span(span.file(), span.start() - 1, span.start() + 1);
      warn(site, both, "'--' is two minus signs; it neither decrements nor starts a comment");
    }
  }

  /** A line of an array that starts {@code - b} looks like the rest of a subtraction. */
  private void continuedLine(Expr element, Site site) {
    Span span = element.span();
    String text = span.file().text();
    int start = span.start();
    while (Characters.isBlank(text.charAt(start - 1))) {
      start--;
    }
    if (text.charAt(start - 1) == '\n'
        && text.charAt(span.start()) == '-'
        && Characters.isBlank(text.charAt(span.start() + 1))) {
      warn(site, span.first(1), "this '-' starts a new element; it does not continue the last");
    }
  }

  private void object(Expr.ObjectLiteral object, Site site) {
    Span span = object.span();
    if (object.entries().size() == 1 && span.end() - span.start() <= "False".length()) {
      constants.add(new Constant(span, site));
    } else {
      meansClass(object);
    }
    var keys = new HashSet<String>();
    for (Expr.Entry entry : object.entries()) {
      String key = entry.literalKey();
      if (key != null && !keys.add(key)) {
        warn(site, entry.key().span(), "'" + key + "' is a key already, and reads give the first");
      }
    }
  }

  /** {@code done = False} */
  private void constant(Constant use) {
    String word = use.span().text();
    String meant = FOREIGN_CONSTANTS.get(word);
    if (meant != null && !classes.contains(word)) {
      suggest(use.site(), use.span(), "'" + word + "' is a particle of that class", meant);
    }
  }

  private void warn(Site site, Span caret, String message) {
    findings.add(site.finding(Code.FOREIGN_HABIT, Severity.WARNING, caret, message));
  }

  private void suggest(Site site, Span caret, String message, String meant) {
    findings.add(
        site.finding(Code.FOREIGN_HABIT, Severity.WARNING, caret, message)
            .with(Detail.ACTUAL, caret.text())
            .with(Detail.SUGGESTION, meant));
  }
}
