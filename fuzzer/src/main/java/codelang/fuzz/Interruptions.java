package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.Optional;

/**
 * Writes what comes between the steps of an update, and must keep it from showing too early: a
 * failure or a jump after which the old value lives on, or code that reads or changes that value.
 */
final class Interruptions {
  private final Draft draft;
  private final Dice dice;
  private final Scope scope;
  private final Expressions expressions;
  private final Updates updates;

  Interruptions(Draft draft, Scope scope) {
    this.draft = draft;
    this.dice = draft.dice;
    this.scope = scope;
    this.expressions = new Expressions(draft, scope);
    this.updates = new Updates(draft, scope);
  }

  /** Writes one, or nothing if the scope lacks what the chosen one needs. */
  boolean write(Place old) {
    var statements = new Statements(draft, scope);
    int handles = scope.handler().isPresent() ? 1 : 0;
    return dice.<Boolean>choice()
        .or(3, () -> look(old))
        .or(3, this::assertTheUnknown)
        .or(1 + 4 * handles, this::divide)
        .or(5 * handles, statements::leave)
        .or(3 * Math.min(1, scope.loops()), statements::jump)
        .or(4, new HandlerCalls(draft, scope)::call)
        .or(1, new LibraryCalls(draft, scope)::call)
        .or(2, updates::update)
        .or(2, this::selectAnother)
        .get();
  }

  private boolean look(Place old) {
    Place copy = updates.declare(old.type(), old.path());
    if (dice.percent(40)) {
      updates.print(copy.path());
    }
    return true;
  }

  /** A step that could fail, for all the compiler knows, and hardly ever does. */
  private boolean assertTheUnknown() {
    draft.line("assert " + expressions.of(Scalar.NUMBER, 1) + " ≠ 123");
    return true;
  }

  private boolean divide() {
    String divisor =
        expressions.of(Scalar.INDEX, 0) + " - " + dice.between(1, draft.style.rowSize());
    updates.declare(Scalar.NUMBER, "1 / (" + divisor + ")");
    return true;
  }

  /** Changes an index or a key, so that the same path leads somewhere else. */
  private boolean selectAnother() {
    Optional<Place> selector = updates.target(type -> type == Scalar.INDEX || type == Scalar.KEY);
    selector.ifPresent(
        place -> draft.line(expressions.path(place) + " = " + expressions.fresh(place.type(), 1)));
    return selector.isPresent();
  }
}
