package codelang.compiler.check;

import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Variable;
import codelang.compiler.syntax.BinaryOperator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds whether the program could notice that an emit's answer is an Exception. It ignores the
 * order of statements, so any use of a variable counts for the answer that the variable was given.
 */
public final class AnswerUses extends Scanner {
  /** The class of the particles that say that something went wrong. */
  public static final String EXCEPTION = "Exception";

  private static final Set<String> EXCEPTION_FIELDS =
      Set.of(Expr.CLASS_KEY, "source", "message", "innerException");

  /** What a program does with an answer. */
  public enum Use {
    /** Nothing that would tell an Exception from a good answer. */
    UNEXAMINED,
    /** Nothing, on purpose: {@code get _}. */
    IGNORED,
    /** It tests the answer or a field of it, or reads a field that an Exception has. */
    EXAMINED,
    /** It returns the answer, and otherwise at most tests it or reads its fields. */
    RETURNED,
    /** It uses the whole answer in some other way, so that may go anywhere. */
    KEPT
  }

  private final Set<Variable> usedWhole = new HashSet<>();
  private final Set<Variable> returned = new HashSet<>();
  private final Set<Variable> tested = new HashSet<>();
  private final Map<Variable, Set<String>> fieldsRead = new HashMap<>();

  /** For each variable, those whose value or field it is assigned. */
  private final Map<Variable, List<Variable>> sources = new HashMap<>();

  /** The reads that only test, return or take a field of a variable, and so do not keep it. */
  private final Set<Expr> looksOnly = Collections.newSetFromMap(new IdentityHashMap<>());

  private final Set<String> keysOfExceptionLiterals = new HashSet<>();
  private final Set<String> reportedHandlers = new HashSet<>();

  private AnswerUses() {}

  public static AnswerUses of(Program program) {
    var uses = new AnswerUses();
    uses.scan(program);
    uses.followCopies();
    uses.reportedHandlers.addAll(ReportedHandlers.of(program, uses));
    return uses;
  }

  /** Whether an Exception that the handler of this class answers may end in a report. */
  public boolean mayBeReported(String className) {
    return reportedHandlers.contains(className);
  }

  public Use use(Stmt.Emit emit) {
    boolean isTested = false;
    if (emit.get() instanceof Stmt.GetFields get) {
      isTested = get.fields().stream().map(Binding::variable).anyMatch(tested::contains);
    } else if (emit.get() instanceof Stmt.GetWhole get) {
      if (usedWhole.contains(get.variable())) {
        return Use.KEPT;
      }
      if (returned.contains(get.variable())) {
        return Use.RETURNED;
      }
      isTested = tested.contains(get.variable());
    }
    if (isTested || !Collections.disjoint(fieldsTaken(emit), EXCEPTION_FIELDS)) {
      return Use.EXAMINED;
    }
    return emit.get() instanceof Stmt.GetWhole get && isThrownAway(get.variable())
        ? Use.IGNORED
        : Use.UNEXAMINED;
  }

  /**
   * The fields taken from an unexamined answer that some Exception of the program's own has. An
   * Exception that turns out to have one of them is noticed after all.
   */
  public List<String> ownExceptionFields(Stmt.Emit emit) {
    return use(emit) == Use.UNEXAMINED
        ? fieldsTaken(emit).stream().filter(keysOfExceptionLiterals::contains).toList()
        : List.of();
  }

  /** Any name that starts with {@code _} says that it may go unread. */
  private boolean isThrownAway(Variable variable) {
    return variable.name().equals("_")
        || (variable.name().startsWith("_") && !fieldsRead.containsKey(variable));
  }

  private List<String> fieldsTaken(Stmt.Emit emit) {
    if (emit.get() instanceof Stmt.GetFields get) {
      return get.fields().stream().map(Binding::field).toList();
    }
    return emit.get() instanceof Stmt.GetWhole get
        ? List.copyOf(fieldsRead.getOrDefault(get.variable(), Set.of()))
        : List.of();
  }

  @Override
  void statement(Stmt statement, Site site) {
    if (statement instanceof Stmt.Return exit && exit.value() instanceof Expr.Read read) {
      looksOnly.add(read);
      returned.add(read.variable());
    } else if (statement instanceof Stmt.Assign assign) {
      Variable source = variableBehind(assign.value());
      if (source != null) {
        sources.computeIfAbsent(assign.variable(), key -> new ArrayList<>()).add(source);
      }
    }
  }

  @Override
  void expression(Expr expression, Site site) {
    FieldRead field = FieldRead.of(expression);
    if (field != null) {
      looksOnly.add(field.of());
      fieldsRead
          .computeIfAbsent(field.of().variable(), key -> new LinkedHashSet<>())
          .add(field.name());
    } else if (expression instanceof Expr.Read read && !looksOnly.remove(read)) {
      usedWhole.add(read.variable());
    } else if (expression instanceof Expr.Member member) {
      test(member.value());
    } else if (expression instanceof Expr.Binary binary && isEquality(binary.operator())) {
      if (binary.right() instanceof Expr.NullLiteral) {
        test(binary.left());
      } else if (binary.left() instanceof Expr.NullLiteral) {
        test(binary.right());
      }
    } else if (expression instanceof Expr.ObjectLiteral object
        && EXCEPTION.equals(object.literalClass())) {
      object.entries().forEach(entry -> keysOfExceptionLiterals.add(entry.literalKey()));
    }
  }

  private static boolean isEquality(BinaryOperator operator) {
    return operator == BinaryOperator.EQUAL || operator == BinaryOperator.NOT_EQUAL;
  }

  private void test(Expr operand) {
    Variable variable = variableBehind(operand);
    if (variable != null) {
      tested.add(variable);
    }
    if (operand instanceof Expr.Read) {
      looksOnly.add(operand);
    }
  }

  /** A test of {@code x} after {@code x = r.value} is a test of that field. */
  private void followCopies() {
    var pending = new ArrayDeque<>(tested);
    while (!pending.isEmpty()) {
      for (Variable source : sources.getOrDefault(pending.pop(), List.of())) {
        if (tested.add(source)) {
          pending.push(source);
        }
      }
    }
  }

  /** The variable that an expression is, or is a field of. */
  private static @Nullable Variable variableBehind(Expr expression) {
    FieldRead field = FieldRead.of(expression);
    if (field != null) {
      return field.of().variable();
    }
    return expression instanceof Expr.Read read ? read.variable() : null;
  }

  /** {@code r.name} or {@code r["name"]}. */
  private record FieldRead(Expr.Read of, String name) {
    static @Nullable FieldRead of(Expr expression) {
      if (expression instanceof Expr.Field field && field.target() instanceof Expr.Read read) {
        return new FieldRead(read, field.name());
      }
      if (expression instanceof Expr.FieldOrText field
          && field.target() instanceof Expr.Read read) {
        return new FieldRead(read, field.name());
      }
      return expression instanceof Expr.Index index
              && index.target() instanceof Expr.Read read
              && index.index() instanceof Expr.StringLiteral key
          ? new FieldRead(read, key.value())
          : null;
    }
  }
}
