package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Writes the everyday updates that take constant time only if they are done in place: growing and
 * cutting either end of a list or a text, deleting a key, and changing an entry through a variable.
 */
final class LinearIdioms {
  private final Draft draft;
  private final Dice dice;
  private final Scope scope;
  private final Expressions expressions;
  private final Updates updates;

  LinearIdioms(Draft draft, Scope scope) {
    this.draft = draft;
    this.dice = draft.dice;
    this.scope = scope;
    this.expressions = new Expressions(draft, scope);
    this.updates = new Updates(draft, scope);
  }

  /** Answers whether the scope had a place for the chosen idiom. */
  boolean write() {
    Predicate<Type> sequence = type -> type instanceof Type.Items || type == Scalar.TEXT;
    Predicate<Type> container = type -> type instanceof Type.Container;
    return dice.<Boolean>choice()
        .or(5, () -> on(sequence, this::grow))
        .or(4, () -> on(sequence, this::cut))
        .or(3, () -> on(type -> sequence.test(type) || type instanceof Type.Row, this::rotate))
        .or(4, () -> on(type -> type instanceof Type.Table, this::deleteKey))
        .or(3, () -> on(container, this::changeEntry))
        .or(4, this::changeDeepPart)
        .or(scope.loops() < 2 ? 2 : 0, () -> on(container, this::changeEachEntry))
        .get();
  }

  private boolean on(Predicate<Type> test, Consumer<Place> idiom) {
    Optional<Place> target = updates.target(test);
    target.map(updates::fixed).ifPresent(idiom);
    return target.isPresent();
  }

  private void perhapsInterrupt(Place old) {
    if (dice.percent(60)) {
      new Interruptions(draft, scope).write(old);
    }
  }

  /** Assigns a value that is made from the old one, at once or by way of a variable. */
  private void replace(Place place, String value) {
    if (dice.percent(50)) {
      draft.line(place.path() + " = " + value);
      return;
    }
    String next = draft.name("v");
    draft.line(next + " = " + value);
    perhapsInterrupt(place);
    draft.line(place.path() + " = " + next);
  }

  /** The same, for a value that a module makes. */
  private void replaceByAnswer(Place place, String particle, String module) {
    String answer = draft.name("r");
    boolean whole = dice.percent(55);
    new ModuleEmits(draft, scope)
        .write(particle, module, whole ? answer : "{ value as " + answer + " }");
    perhapsInterrupt(place);
    Runnable assign = () -> draft.line(place.path() + " = " + answer + (whole ? ".value" : ""));
    if (whole && dice.percent(50)) {
      draft.block("if " + answer + " ∉ Exception", assign);
    } else {
      assign.run();
    }
  }

  private String piece(Place sequence) {
    return sequence.type() instanceof Type.Container array
        ? expressions.addition(array.element())
        : expressions.of(Scalar.TEXT, dice.below(2));
  }

  private void grow(Place sequence) {
    String old = sequence.path();
    replace(
        sequence,
        dice.<String>choice()
            .or(5, () -> piece(sequence) + " + " + old)
            .or(2, () -> old + " + " + piece(sequence))
            .or(1, () -> piece(sequence) + " + (" + piece(sequence) + " + " + old + ")")
            .or(1, () -> piece(sequence) + " + " + old + " + " + piece(sequence))
            .or(2, () -> old + " + " + piece(sequence) + " + " + piece(sequence))
            .get());
  }

  private void cut(Place sequence) {
    boolean front = dice.percent(55);
    if (dice.percent(40)) {
      updates.declare(Scalar.ANY, sequence.path() + (front ? "[0]" : "[length - 1]"));
    }
    cut(sequence, front, dice.percent(70) ? "1" : "(" + expressions.of(Scalar.INDEX, 0) + " + 1)");
  }

  private void cut(Place sequence, boolean front, String count) {
    if (dice.percent(55)) {
      replace(
          sequence,
          sequence.path() + (front ? "[" + count + ", length)" : "[0, length - " + count + ")"));
    } else {
      replaceByAnswer(
          sequence,
          "Slice { value = "
              + sequence.path()
              + (front ? ", start = " : ", end = -")
              + count
              + " }",
          sequence.type().isArray() ? "arrays" : "strings");
    }
  }

  /** Adds at one end and cuts at either, as a queue or a stack does. */
  private void rotate(Place sequence) {
    String old = sequence.path();
    replace(
        sequence, dice.percent(50) ? piece(sequence) + " + " + old : old + " + " + piece(sequence));
    cut(sequence, dice.percent(50), "1");
  }

  private void deleteKey(Place table) {
    Runnable insert =
        () ->
            draft.line(
                "%s[%s] = %s"
                    .formatted(table.path(), expressions.key(), expressions.of(element(table))));
    if (dice.percent(50)) {
      insert.run();
    }
    delete(table, expressions.key());
    if (dice.percent(30)) {
      insert.run();
    }
  }

  private void delete(Place table, String key) {
    replaceByAnswer(table, "Delete { value = " + table.path() + ", key = " + key + " }", "objects");
  }

  private static Type element(Place container) {
    return ((Type.Container) container.type()).element();
  }

  private void changeEntry(Place container) {
    Type keys = container.type().keys();
    String key =
        container.type() instanceof Type.Table
            ? expressions.key()
            : expressions.of(keys == Scalar.WHOLE ? Scalar.INDEX : keys, 0);
    Place entry = container.part("[" + key + "]", element(container));
    var taken = new Place(draft.name("v"), entry.type(), true);
    draft.line(taken.path() + " = " + entry.path());
    if (container.type().isFull()) {
      changeAndPutBack(taken, entry);
    } else {
      var inner = new LinearIdioms(draft, scope.inBlock());
      draft.block("if " + taken.path() + " ≠ null", () -> inner.changeAndPutBack(taken, entry));
    }
  }

  /**
   * Takes out a part that is several steps inside a variable, whose other parts may change
   * meanwhile.
   */
  private boolean changeDeepPart() {
    Optional<Place> target =
        expressions.place(
            place -> place.writable() && place.steps() >= 2 && !(place.type() instanceof Scalar));
    target
        .map(updates::fixed)
        .ifPresent(
            part -> {
              Place taken = updates.declare(part.type(), part.path());
              if (dice.percent(50)) {
                updates.updatePart();
              }
              if (dice.percent(50)) {
                draft.block(
                    "if " + expressions.condition(1),
                    () -> new Updates(draft, scope.inBlock()).changeWithin(taken));
              }
              changeAndPutBack(taken, part);
            });
    return target.isPresent();
  }

  private void changeEachEntry(Place container) {
    var key = new Place(draft.name("k"), container.type().keys(), false);
    var taken = new Place(draft.name("e"), element(container), true);
    Scope body = scope.inLoop(List.of());
    body.see(key);
    var inner = new LinearIdioms(draft, body);
    draft.block(
        "loop " + key.path() + ", " + taken.path() + " over " + container.path(),
        () -> {
          if (container.type() instanceof Type.Table && dice.percent(35)) {
            var deleting = new LinearIdioms(draft, body.inBlock());
            draft.block(
                "if " + inner.expressions.condition(1),
                () -> deleting.delete(container, key.path()));
          } else if (dice.percent(40)) {
            Place entry = container.part("[" + key.path() + "]", taken.type());
            inner.updates.changeWithin(entry);
            inner.perhapsInterrupt(taken);
            inner.updates.changeWithin(entry);
          } else {
            inner.changeAndPutBack(taken, container.part("[" + key.path() + "]", taken.type()));
          }
        });
  }

  private void changeAndPutBack(Place taken, Place entry) {
    updates.changeWithin(taken);
    perhapsInterrupt(entry);
    if (dice.percent(25)) {
      updates.changeWithin(taken);
    }
    draft.line(entry.path() + " = " + taken.path());
  }
}
