package codelang.compiler.check;

import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Kind;
import codelang.compiler.resolve.Label;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Target;
import codelang.compiler.resolve.Variable;
import codelang.compiler.syntax.BinaryOperator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows the control flow to find what tests such as {@code x ∈ String} and {@code x = null} have
 * shown about a {@link Place} wherever it is read or assigned.
 */
final class Narrowing {
  private record Branches(Knowledge ifTrue, Knowledge ifFalse) {
    Branches negated() {
      return new Branches(/* ifTrue= */ ifFalse, /* ifFalse= */ ifTrue);
    }
  }

  private final LabelKinds labels;

  /** By expression, by assignment for its variable, and by step for the part that it leads to. */
  private final IdentityHashMap<Object, Narrowed> found = new IdentityHashMap<>();

  private final Map<Variable, Set<Kind>> branchedOn = new HashMap<>();
  private Knowledge atBreaks = Knowledge.UNREACHED;
  private boolean isAsserting;

  private Narrowing(Map<String, Label> definitions) {
    labels = new LabelKinds(definitions);
  }

  /** As for a program without tests. */
  static Narrowing none() {
    return new Narrowing(Map.of());
  }

  static Narrowing of(Program program) {
    var narrowing = new Narrowing(program.types());
    narrowing.walk(program.statements(), Knowledge.NONE);
    for (Handler handler : program.handlers()) {
      narrowing.walk(handler.body(), Knowledge.NONE);
    }
    return narrowing;
  }

  @Nullable Narrowed at(Expr read) {
    return found.get(read);
  }

  /** What is known of an assignment's variable just before it. */
  @Nullable Narrowed at(Stmt assignment) {
    return found.get(assignment);
  }

  @Nullable Narrowed at(Stmt.Step step) {
    return found.get(step);
  }

  /** The kinds that the variable is tested for with {@code ∈}, other than in an assertion. */
  Set<Kind> kindsTested(Variable variable) {
    return branchedOn.getOrDefault(variable, Set.of());
  }

  /** Returns what is known after the statements. */
  private Knowledge walk(List<Stmt> statements, Knowledge before) {
    Knowledge known = before;
    for (Stmt statement : statements) {
      known = walk(statement, known);
    }
    return known;
  }

  private Knowledge walk(Stmt statement, Knowledge known) {
    if (statement instanceof Stmt.If branch) {
      Branches branches = test(branch.condition(), known);
      return walk(branch.body(), branches.ifTrue()).or(branches.ifFalse());
    } else if (statement instanceof Stmt.Assert check) {
      isAsserting = true;
      Knowledge passed = test(check.condition(), known).ifTrue();
      isAsserting = false;
      return passed;
    } else if (statement instanceof Stmt.Loop || statement instanceof Stmt.LoopOver) {
      return loop(statement, known);
    } else if (statement instanceof Stmt.Include) {
      return walk(statement.body(), known);
    } else if (statement instanceof Stmt.Return exit) {
      visit(exit.value(), known);
      return Knowledge.UNREACHED;
    } else if (statement instanceof Stmt.Break) {
      atBreaks = atBreaks.or(known);
      return Knowledge.UNREACHED;
    } else if (statement instanceof Stmt.Continue) {
      return Knowledge.UNREACHED;
    } else if (statement instanceof Stmt.Emit emit) {
      visit(emit.particle(), known);
    } else if (statement instanceof Stmt.Assign assign) {
      visit(assign.value(), known);
      note(assign, Place.of(assign.variable()), known);
    } else if (statement instanceof Stmt.AssignPart assign) {
      visit(assign.value(), known);
      Place place = note(assign, Place.of(assign.variable()), known);
      for (Stmt.Step step : assign.steps()) {
        visit(step.key(), known);
        place = note(step, place == null ? null : place.index(step.key()), known);
      }
    }
    return surviving(statement, known);
  }

  private Knowledge loop(Stmt loop, Knowledge before) {
    if (loop instanceof Stmt.LoopOver over) {
      visit(over.container(), before);
    }
    Knowledge eachTurn = surviving(loop, before);
    Knowledge outer = atBreaks;
    atBreaks = loop instanceof Stmt.LoopOver ? eachTurn : Knowledge.UNREACHED;
    walk(loop.body(), eachTurn);
    Knowledge after = atBreaks;
    atBreaks = outer;
    return after;
  }

  /** What is still known after a statement, and those in it, have made their changes. */
  private static Knowledge surviving(Stmt statement, Knowledge before) {
    if (statement instanceof Stmt.Assign assign) {
      boolean adds =
          assign.value() instanceof Expr.Binary sum
              && sum.operator() == BinaryOperator.ADD
              && sum.left() instanceof Expr.Read read
              && read.variable().equals(assign.variable());
      return afterSetting(assign.variable(), List.of(), adds, before);
    } else if (statement instanceof Stmt.AssignPart assign) {
      List<Expr> path = assign.steps().stream().map(Stmt.Step::key).toList();
      return afterSetting(assign.variable(), path, assign.adds(), before);
    } else if (statement instanceof Stmt.Emit emit && emit.target() instanceof Target.This) {
      return before.without(place -> place.variable().isUsedByHandler());
    }
    Knowledge known = before;
    for (Stmt inner : statement.body()) {
      known = surviving(inner, known);
    }
    return known;
  }

  /** Adding to a value is taken to keep its kind, since the type check reports it otherwise. */
  private static Knowledge afterSetting(
      Variable variable, List<Expr> path, boolean adds, Knowledge before) {
    return before.without(
        place ->
            place.isChangedBy(variable, path)
                && !(adds
                    && place.variable().equals(variable)
                    && place.keys().size() == path.size()));
  }

  private Branches test(Expr condition, Knowledge known) {
    if (condition instanceof Expr.Not not) {
      return test(not.operand(), known).negated();
    } else if (condition instanceof Expr.Member member) {
      return membership(visit(member.value(), known), member.label(), known);
    } else if (condition instanceof Expr.Binary binary && binary.operator().givesBoolean()) {
      return binary.operator().isLogical() ? logic(binary, known) : comparison(binary, known);
    }
    visit(condition, known);
    return new Branches(known, known);
  }

  private Branches logic(Expr.Binary binary, Knowledge known) {
    Branches left = test(binary.left(), known);
    if (binary.operator() == BinaryOperator.AND) {
      Branches right = test(binary.right(), left.ifTrue());
      return new Branches(right.ifTrue(), left.ifFalse().or(right.ifFalse()));
    }
    Branches right = test(binary.right(), left.ifFalse());
    return new Branches(left.ifTrue().or(right.ifTrue()), right.ifFalse());
  }

  private Branches comparison(Expr.Binary binary, Knowledge known) {
    Place left = visit(binary.left(), known);
    Place right = visit(binary.right(), known);
    Knowledge ifEqual = known;
    if ((left == null ? binary.left() : binary.right()) instanceof Expr.Constant constant) {
      var narrowed = new Narrowed(labels.some(new Label.Exactly(constant)), false);
      ifEqual = known.with(left == null ? right : left, narrowed);
    }
    return switch (binary.operator()) {
      case EQUAL -> new Branches(ifEqual, known);
      case NOT_EQUAL -> new Branches(known, ifEqual);
      default -> new Branches(known, known);
    };
  }

  private Branches membership(@Nullable Place place, Label label, Knowledge known) {
    if (place == null) {
      return new Branches(known, known);
    }
    if (place.keys().isEmpty() && !isAsserting) {
      branchedOn
          .computeIfAbsent(place.variable(), variable -> EnumSet.noneOf(Kind.class))
          .addAll(labels.some(label));
    }
    Knowledge ifIn = known.with(place, within(label));
    if (labels.resolved(label) instanceof Label.Shape shape) {
      for (Label.Field field : shape.fields()) {
        ifIn = ifIn.with(place.field(field.key()), within(field.label()));
      }
    }
    return new Branches(ifIn, known.with(place, Narrowed.toAllBut(labels.all(label))));
  }

  private Narrowed within(Label label) {
    Set<Kind> kinds = labels.some(label);
    return new Narrowed(kinds, !labels.all(label).containsAll(kinds));
  }

  /** Notes what is known of the places in an expression, and returns the one that it names. */
  private @Nullable Place visit(Expr expression, Knowledge known) {
    if (expression instanceof Expr.Read read) {
      return note(read, Place.of(read.variable()), known);
    } else if (expression instanceof Expr.Field field) {
      Place whole = visit(field.target(), known);
      return note(field, whole == null ? null : whole.field(field.name()), known);
    } else if (expression instanceof Expr.Index index) {
      Place whole = visit(index.target(), known);
      visit(index.index(), known);
      return note(index, whole == null ? null : whole.index(index.index()), known);
    } else if (expression instanceof Expr.Member
        || (expression instanceof Expr.Binary binary && binary.operator().isLogical())) {
      test(expression, known);
    } else {
      for (Expr operand : expression.operands()) {
        visit(operand, known);
      }
    }
    return null;
  }

  private @Nullable Place note(Object node, @Nullable Place place, Knowledge known) {
    Narrowed narrowed = known.about(place);
    if (narrowed != null) {
      found.put(node, narrowed);
    }
    return place;
  }
}
