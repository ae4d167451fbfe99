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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks that each value keeps the type it first held, fits its label, and is a particle where one
 * is needed. It unifies in text order and ignores control flow. No type crosses from one file to
 * another.
 */
final class TypeCheck extends Scanner {
  private final ExprTypes types = new ExprTypes(this::reportChange);
  private final Labels labels;
  private final Map<String, Handler> handlers = new HashMap<>();
  private final Map<String, Map<String, Binding>> fieldsByClass = new HashMap<>();
  private final Map<String, Type> answers = new HashMap<>();
  private final Map<Variable, Annotation> variableLabels = new HashMap<>();
  private final List<Finding> findings = new ArrayList<>();
  private @Nullable Site site;

  private TypeCheck(Program program) {
    labels = new Labels(program.types(), types::of);
  }

  static List<Finding> of(Program program) {
    return run(program).findings;
  }

  /** The types that the check ends with. */
  static ExprTypes typesIn(Program program) {
    return run(program).types;
  }

  private static TypeCheck run(Program program) {
    var check = new TypeCheck(program);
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
      unify(answer(Objects.requireNonNull(at.handler())), exit.value());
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
      unify(types.of(assign.variable()), assign.value());
    } else {
      findings.add(mismatch);
    }
  }

  private void assignPart(Stmt.AssignPart assign) {
    Type part = types.of(assign.variable());
    for (Stmt.Step step : assign.steps()) {
      boolean isComputedKey = part.is(Kind.OBJECT) && !(step.key() instanceof Expr.StringLiteral);
      part = isComputedKey ? Unifier.values(part) : ExprTypes.part(part, step.key());
    }
    Expr value = assign.value();
    Type given = types.of(value);
    unify(part, assign.adds() ? types.sum(part.root(), null, value) : given, value.span());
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
    for (Expr.Entry entry : particle.entries()) {
      Binding field = fields.get(entry.literalKey());
      if (field != null && passed.add(field.field())) {
        pass(entry, field, handler, isSameFile);
      }
    }
    return isSameFile ? answer(handler) : Type.any();
  }

  private Map<String, Binding> fieldsOf(Handler handler) {
    return fieldsByClass.computeIfAbsent(handler.className(), name -> new HashMap<>());
  }

  private void pass(Expr.Entry entry, Binding field, Handler handler, boolean isSameFile) {
    Expr value = entry.value();
    Finding finding = mismatch(value, field.annotation());
    if (finding != null) {
      finding = finding.located(entry.key().span().through(value.span()));
    } else if (isSameFile) {
      Unifier.Clash clash = Unifier.unify(types.of(field.variable()), types.of(value));
      finding = clash == null ? null : change(value.span(), clash);
    }
    if (finding != null) {
      findings.add(
          finding
              .with(Detail.PARTICLE, handler.className())
              .with(Detail.TARGET, "this")
              .with(Detail.FIELD, field.field()));
    }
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

  private void unify(Type held, Expr value) {
    unify(held, types.of(value), value.span());
  }

  private void unify(Type held, Type given, Span span) {
    Unifier.Clash clash = Unifier.unify(held, given);
    if (clash != null) {
      reportChange(span, clash);
    }
  }

  private void reportChange(Span span, Unifier.Clash clash) {
    findings.add(change(span, clash));
  }

  private Finding change(Span span, Unifier.Clash clash) {
    String subject = clash.field() == null ? "the type" : "the type of '" + clash.field() + "'";
    String message = subject + " changes from " + clash.expected() + " to " + clash.actual();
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
