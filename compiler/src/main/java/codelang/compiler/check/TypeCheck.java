package codelang.compiler.check;

import codelang.compiler.check.Finding.Code;
import codelang.compiler.check.Finding.Detail;
import codelang.compiler.diagnostic.Diagnostic.Severity;
import codelang.compiler.resolve.Annotation;
import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Kind;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Target;
import codelang.compiler.resolve.Variable;
import codelang.compiler.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks that each value keeps the type it first held, fits its label, and is a particle where one
 * is needed. It unifies in text order, and sees control flow only through {@link Narrowing}. No
 * type crosses from one file to another.
 */
final class TypeCheck extends Scanner {
  /** The literals of one class that are sent in one field of a handler. */
  private record Sent(Variable field, String className) {}

  private final Narrowing narrowing;
  private final ExprTypes types;
  private final Labels labels;
  private final Map<String, Handler> handlers = new HashMap<>();
  private final Map<String, Map<String, Binding>> fieldsByClass = new HashMap<>();
  private final Map<String, Type> answers = new HashMap<>();
  private final Map<Variable, Annotation> variableLabels = new HashMap<>();
  private final Map<Sent, Type> sent = new HashMap<>();
  private final List<Finding> findings = new ArrayList<>();
  private @Nullable Site site;

  private TypeCheck(Program program, Narrowing narrowing) {
    this.narrowing = narrowing;
    types = new ExprTypes(narrowing, this::reportChange);
    labels = new Labels(program.types(), types::of);
  }

  /**
   * A test may excuse a use of a value but must not condemn one: a handler that tells Numbers from
   * Strings may well return both. So a finding must arise both with narrowing and without.
   */
  static List<Finding> of(Program program) {
    var suspects = new HashSet<Span>();
    for (Finding finding : run(program, Narrowing.none()).findings) {
      suspects.add(finding.caret());
    }
    return suspects.isEmpty()
        ? List.of()
        : run(program, Narrowing.of(program)).findings.stream()
            .filter(finding -> suspects.contains(finding.caret()))
            .toList();
  }

  /** The types that the check ends with. */
  static ExprTypes typesIn(Program program) {
    return run(program, Narrowing.of(program)).types;
  }

  private static TypeCheck run(Program program, Narrowing narrowing) {
    var check = new TypeCheck(program, narrowing);
    for (Handler handler : program.handlers()) {
      check.handlers.put(handler.className(), handler);
      for (Binding field : handler.fields()) {
        check.fieldsOf(handler).put(field.field(), field);
        check.applyLabel(field.variable(), field.annotation());
      }
    }
    check.scan(program);
    return check;
  }

  @Override
  void statement(Stmt statement, Site at) {
    site = at;
    if (statement instanceof Stmt.Assign assign) {
      assign(assign);
    } else if (statement instanceof Stmt.AssignPart assign) {
      assignPart(assign);
    } else if (statement instanceof Stmt.Emit emit) {
      bind(emit.get(), send(emit));
    } else if (statement instanceof Stmt.LoopOver loop) {
      bindLoopVariables(loop);
    } else if (statement instanceof Stmt.Link link) {
      Unifier.unify(types.of(link.address()), Type.any());
    } else if (statement instanceof Stmt.LinkNative link) {
      Unifier.unify(types.of(link.alias()), Type.any());
    } else if (statement instanceof Stmt.Return exit && isParticle(exit.value(), null)) {
      Handler handler = Objects.requireNonNull(at.handler());
      Subject subject = Subject.phrase("the answer of '" + handler.className() + "'");
      unify(answer(handler), types.of(exit.value()), subject, exit.value().span());
    }
  }

  @Override
  void expression(Expr expression, Site site) {
    types.of(expression);
    if (expression instanceof Expr.ObjectLiteral object) {
      for (Expr.Entry entry : object.entries()) {
        Finding mismatch = mismatch(entry.value(), entry.annotation());
        if (mismatch != null) {
          findings.add(mismatch.with(Detail.FIELD, entry.literalKey()));
        }
      }
    }
  }

  private void applyLabel(Variable variable, @Nullable Annotation annotation) {
    if (annotation != null) {
      variableLabels.put(variable, annotation);
      Unifier.unify(types.of(variable), labels.type(annotation.label()));
    }
  }

  private void assign(Stmt.Assign assign) {
    applyLabel(assign.variable(), assign.annotation());
    Finding mismatch = mismatch(assign.value(), variableLabels.get(assign.variable()));
    if (mismatch == null) {
      Type given = types.of(assign.value());
      Type held = types.of(assign.variable());
      if (!keepsTestedKind(held, narrowing.at(assign), given)) {
        unify(held, given, Subject.code(assign.variable().name()), assign.value().span());
      }
    } else {
      findings.add(mismatch);
    }
  }

  private void assignPart(Stmt.AssignPart assign) {
    Type part = types.of(assign.variable());
    Narrowed narrowed = narrowing.at(assign);
    Span path = assign.span();
    for (Stmt.Step step : assign.steps()) {
      Type whole = byKind(part, narrowed);
      boolean isComputedKey = whole.is(Kind.OBJECT) && !(step.key() instanceof Expr.StringLiteral);
      part = isComputedKey ? Unifier.values(whole) : ExprTypes.part(whole, step.key());
      narrowed = narrowing.at(step);
      path = path.through(step.span());
    }
    Subject subject = Subject.quoting(path, "a part of '" + assign.variable().name() + "'");
    Expr value = assign.value();
    Type given = types.of(value);
    if (assign.adds()) {
      given = types.sum(byKind(part.root(), narrowed), subject, /* isLeftLiteral= */ false, value);
    }
    if (!keepsTestedKind(part.root(), narrowed, given.root())) {
      unify(part, given, subject, value.span());
    }
  }

  private static Type byKind(Type held, @Nullable Narrowed narrowed) {
    return narrowed == null ? held : narrowed.byKind(held);
  }

  /** Whether a test has shown that a place is not of the kind {@code held}, but as is given. */
  private static boolean keepsTestedKind(Type held, @Nullable Narrowed narrowed, Type given) {
    return narrowed != null && held.isKnown() && !narrowed.allows(held) && narrowed.allows(given);
  }

  private void bindLoopVariables(Stmt.LoopOver loop) {
    Type container = types.of(loop.container());
    boolean isArray = container.is(Kind.ARRAY);
    boolean isContainer = isArray || container.is(Kind.OBJECT);
    Type values = isContainer && container.hasItems() ? container.items() : Type.any();
    Unifier.unify(types.of(loop.value()), values);
    if (loop.key() != null) {
      Type key = isContainer ? Type.of(isArray ? Kind.NUMBER : Kind.STRING) : Type.any();
      Unifier.unify(types.of(loop.key()), key);
    }
  }

  /** Passes a particle's fields to its handler, and returns the type of the answer. */
  private Type send(Stmt.Emit emit) {
    if (!(emit.target() instanceof Target.This)
        || !isParticle(emit.particle(), "this")
        || !(emit.particle() instanceof Expr.ObjectLiteral particle)) {
      return Type.any();
    }
    Handler handler = handlers.get(particle.literalClass());
    if (handler == null) {
      return Type.any();
    }
    boolean isSameFile = handler.span().file().equals(emit.span().file());
    Map<String, Binding> fields = fieldsOf(handler);
    var passed = new HashSet<String>();
    boolean isAnswerKnown = isSameFile;
    for (Expr.Entry entry : particle.entries()) {
      Binding field = fields.get(entry.literalKey());
      if (field == null || !passed.add(field.field())) {
        continue;
      }
      Finding mismatch = mismatch(entry.value(), field.annotation());
      if (mismatch != null) {
        reportSent(
            mismatch.located(entry.key().span().through(entry.value().span())), field, handler);
      } else if (isSameFile && !pass(entry.value(), field, handler)) {
        // The answer's type may come from the field's, and so be wrong for this particle.
        isAnswerKnown = false;
      }
    }
    return isAnswerKnown ? answer(handler) : Type.any();
  }

  private Map<String, Binding> fieldsOf(Handler handler) {
    return fieldsByClass.computeIfAbsent(handler.className(), name -> new HashMap<>());
  }

  /** Unifies a handler's field with a value sent in it, and returns whether they agree. */
  private boolean pass(Expr value, Binding field, Handler handler) {
    Type given = types.of(value);
    Type held = types.of(field.variable());
    Set<Kind> tested = narrowing.kindsTested(field.variable());
    Unifier.Clash clash = Unifier.unify(held, given);
    Unifier.Clash inClass = tested.isEmpty() ? null : unifyWithItsClass(value, field);
    if (inClass != null) {
      clash = inClass;
    } else if (clash == null) {
      return true;
    } else if (!Collections.disjoint(tested, held.kinds())
        || !Collections.disjoint(tested, given.kinds())) {
      // The handler tells such values apart, so it expects more than one type.
      types.loosen(field.variable());
      return false;
    }
    var subject =
        Subject.phrase("the field '" + field.field() + "' of '" + handler.className() + "'");
    String advice = "; if that is meant, label the field '∈ Any'";
    reportSent(change(value.span(), subject, clash, advice), field, handler);
    return false;
  }

  /** Particles of one class must agree even in a field that takes several types. */
  private Unifier.@Nullable Clash unifyWithItsClass(Expr value, Binding field) {
    String className = value instanceof Expr.ObjectLiteral object ? object.literalClass() : null;
    if (className == null) {
      return null;
    }
    Type earlier = sent.putIfAbsent(new Sent(field.variable(), className), types.of(value));
    return earlier == null ? null : Unifier.unify(earlier, types.of(value));
  }

  private void reportSent(Finding finding, Binding field, Handler handler) {
    findings.add(
        finding
            .with(Detail.PARTICLE, handler.className())
            .with(Detail.TARGET, "this")
            .with(Detail.FIELD, field.field()));
  }

  private void bind(Stmt.Get get, Type answer) {
    if (get instanceof Stmt.GetWhole whole) {
      Unifier.unify(types.of(whole.variable()), answer);
    } else if (get instanceof Stmt.GetFields list) {
      for (Binding field : list.fields()) {
        applyLabel(field.variable(), field.annotation());
        Unifier.unify(types.of(field.variable()), ExprTypes.field(answer.root(), field.field()));
      }
    }
  }

  private Type answer(Handler handler) {
    return answers.computeIfAbsent(handler.className(), name -> Type.of(Kind.OBJECT));
  }

  /** Reports a value that is evidently no particle, and returns whether it may be one. */
  private boolean isParticle(Expr value, @Nullable String target) {
    Type type = types.of(value);
    boolean isNull = value instanceof Expr.NullLiteral;
    boolean isEvidentlyNot =
        value instanceof Expr.ObjectLiteral object
            ? Labels.isSurelyClassless(object)
            : isNull || (type.isKnown() && !type.kinds().contains(Kind.OBJECT));
    if (isEvidentlyNot) {
      String actual = isNull ? Kind.NULL.label() : type.describe();
      String message = "expected a particle, found " + actual;
      message += type.is(Kind.OBJECT) ? " with no class" : "";
      findings.add(
          finding(Code.NON_PARTICLE, value.span(), message, "Particle", actual)
              .with(Detail.TARGET, target));
    }
    return !isEvidentlyNot;
  }

  private @Nullable Finding mismatch(Expr value, @Nullable Annotation annotation) {
    if (annotation == null || !labels.breaks(value, annotation.label())) {
      return null;
    }
    String className = value instanceof Expr.ObjectLiteral object ? object.literalClass() : null;
    String actual = className == null ? types.of(value).describe() : className;
    String label = annotation.span().text();
    String message = "this " + actual + " does not fit the label '" + label + "'";
    return finding(Code.TYPE_MISMATCH, value.span(), message, label, actual);
  }

  private void unify(Type held, Type given, Subject subject, Span span) {
    Unifier.Clash clash = Unifier.unify(held, given);
    if (clash != null) {
      reportChange(span, subject, clash);
    }
  }

  private void reportChange(Span span, Subject subject, Unifier.Clash clash) {
    findings.add(change(span, subject, clash, ""));
  }

  private Finding change(Span span, Subject subject, Unifier.Clash clash, String advice) {
    String message =
        "the type of %s changes from %s to %s%s"
            .formatted(clash.within(subject), clash.expected(), clash.actual(), advice);
    return finding(Code.TYPE_CHANGE, span, message, clash.expected(), clash.actual())
        .with(Detail.FIELD, clash.field());
  }

  private Finding finding(Code code, Span caret, String message, String expected, String actual) {
    return Objects.requireNonNull(site)
        .finding(code, Severity.ERROR, caret, message)
        .with(Detail.EXPECTED, expected)
        .with(Detail.ACTUAL, actual);
  }
}
