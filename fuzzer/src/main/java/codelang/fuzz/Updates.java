package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Writes assignments, in the forms that the optimiser turns into updates in place and with the
 * aliases that must stop it. Each method answers whether the scope had what it needs.
 */
final class Updates {
  private final Draft draft;
  private final Dice dice;
  private final Scope scope;
  private final Expressions expressions;

  Updates(Draft draft, Scope scope) {
    this.draft = draft;
    this.dice = draft.dice;
    this.scope = scope;
    this.expressions = new Expressions(draft, scope);
  }

  /** A writable place of a type that passes the test. */
  Optional<Place> target(Predicate<Type> test) {
    return expressions.place(place -> place.writable() && test.test(place.type()));
  }

  /** Introduces a variable with the given value. */
  Place declare(Type type, String value) {
    String name = draft.name("v");
    draft.line(name + " = " + value);
    return scope.introduce(name, type);
  }

  boolean declare() {
    Type type =
        dice.percent(50)
            ? draft.palette.someType()
            : expressions.place(p -> true).orElseThrow().type();
    declare(type, expressions.of(type));
    return true;
  }

  boolean update() {
    return update(target(type -> true));
  }

  /** Updates a place inside a variable. */
  boolean updatePart() {
    return update(expressions.place(place -> place.writable() && place.steps() > 0));
  }

  /** Updates a place that is several steps inside a variable. */
  boolean updateDeep() {
    int steps = dice.between(3, 4);
    return update(expressions.place(place -> place.writable() && place.steps() >= steps));
  }

  private boolean update(Optional<Place> target) {
    target.ifPresent(place -> draft.line(change(expressions.path(place), place.type())));
    return target.isPresent();
  }

  /** A statement that changes what is at {@code path}, mostly in terms of its old value. */
  String change(String path, Type type) {
    if (dice.percent(30)) {
      return path + " = " + expressions.of(type);
    }
    if (type instanceof Type.Table table && dice.percent(70)) {
      return path + "[" + expressions.key() + "] = " + expressions.of(table.element());
    }
    if (type instanceof Type.Items && dice.percent(20)) {
      return path + " = " + path + dice.word("[1, length)", "[0, length - 1)");
    }
    return expressions
        .addend(type)
        .map(
            addend ->
                dice.percent(70) ? path + " += " + addend : path + " = " + path + " + " + addend)
        .orElseGet(() -> path + " = " + expressions.fresh(type, 1));
  }

  /** Changes some part of {@code place}, or all of it. */
  void changeWithin(Place place) {
    Place part = partOf(place);
    draft.line(change(expressions.path(part), part.type()));
  }

  /** Reads such a part. Behind a test of the place, that must not be done any sooner. */
  void readWithin(Place place) {
    Place part = partOf(place);
    consume(declare(part.type(), expressions.path(part)));
  }

  private Place partOf(Place place) {
    var alone = new Scope(scope.site());
    alone.see(place);
    return dice.pickLate(alone.places(p -> true));
  }

  /** A number that grows by a factor each time round, and so crosses every edge. */
  boolean multiply() {
    Optional<Place> target = target(type -> type == Scalar.WHOLE || type == Scalar.NUMBER);
    target
        .map(expressions::path)
        .ifPresent(
            path -> {
              String scaled =
                  dice.percent(50)
                      ? path + (" + " + path).repeat(dice.between(1, 3))
                      : path + " * " + dice.word("2", "(-3)", "31", "1000", "65537", "(-1)");
              draft.line(path + " = " + scaled + " + " + expressions.of(Scalar.WHOLE, 0));
            });
    return target.isPresent();
  }

  /** Counts the times that something holds. */
  boolean tally() {
    Optional<Place> target = target(type -> type == Scalar.WHOLE);
    target
        .map(expressions::path)
        .ifPresent(
            path -> {
              String step = dice.percent(60) ? "1" : expressions.literals().whole();
              String test =
                  dice.percent(50)
                      ? expressions.condition(dice.between(1, 2))
                      : path
                          + " + "
                          + step
                          + dice.word(" < ", " ≠ ")
                          + expressions.of(Scalar.WHOLE, 0);
              draft.block("if " + test, () -> draft.line(path + " += " + step));
            });
    return target.isPresent();
  }

  /** A tally whose test needs the same sum. */
  void countUpToACap(String variable) {
    String test = "if " + variable + " + 1 < " + dice.between(2, 9);
    draft.block(test, () -> draft.line(variable + " += 1"));
  }

  /** Copies a value, then changes the original or the copy. */
  boolean alias() {
    Optional<Place> target = target(type -> type == Scalar.TEXT || !(type instanceof Scalar));
    target.ifPresent(
        place -> {
          Place original = fixed(place);
          Place copy = declare(place.type(), original.path());
          changeWithin(dice.percent(60) ? original : copy);
        });
    return target.isPresent();
  }

  /** Takes a field out, changes it and merges it back. */
  boolean takeAndPutBack() {
    Optional<Place> target = target(type -> type instanceof Type.Struct);
    target.ifPresent(
        place -> {
          String whole = expressions.path(place);
          Type.Field field = dice.pick(((Type.Struct) place.type()).fields());
          Place taken = declare(field.type(), whole + "." + field.name());
          changeWithin(taken);
          if (dice.percent(35)) {
            new Interruptions(draft, scope).write(fixed(place));
          }
          draft.line(
              dice.percent(70)
                  ? whole + " = " + whole + " + { " + field.name() + " = " + taken.path() + " }"
                  : whole + "." + field.name() + " = " + taken.path());
        });
    return target.isPresent();
  }

  boolean swap() {
    Optional<Place> target = target(type -> true);
    target.ifPresent(
        place -> {
          String one = expressions.path(place);
          String other = expressions.path(target(place.type()::equals).orElseThrow());
          Place saved = declare(place.type(), one);
          draft.line(one + " = " + other);
          draft.line(other + " = " + saved.path());
        });
    return target.isPresent();
  }

  /** Changes the same part several times in a row, perhaps with something else in between. */
  boolean burst() {
    Optional<Place> target = expressions.place(p -> p.writable() && !(p.type() instanceof Scalar));
    target
        .map(this::fixed)
        .ifPresent(
            place -> {
              changeWithin(place);
              if (dice.percent(50)) {
                new Interruptions(draft, scope).write(place);
              }
              for (int i = dice.between(1, 2); i > 0; i--) {
                changeWithin(place);
              }
            });
    return target.isPresent();
  }

  /** Inserts into, or removes from, the middle of a list or a text. */
  boolean splice() {
    Optional<Place> target = target(type -> type instanceof Type.Items || type == Scalar.TEXT);
    target
        .map(this::fixed)
        .ifPresent(
            place -> {
              String path = place.path();
              String at = expressions.bound();
              String middle =
                  dice.percent(70) ? " + " + expressions.addend(place.type()).orElseThrow() : "";
              String tail =
                  dice.word("[", "(") + (dice.percent(60) ? at : expressions.bound()) + ", length)";
              draft.line(path + " = " + path + "[0, " + at + ")" + middle + " + " + path + tail);
            });
    return target.isPresent();
  }

  /** Puts a changed element between its neighbours. */
  boolean replaceElement() {
    Optional<Place> target = target(type -> type instanceof Type.Row || type instanceof Type.Items);
    target
        .map(this::fixed)
        .ifPresent(
            place -> {
              String path = place.path();
              Type type = ((Type.Container) place.type()).element();
              String at = expressions.bound();
              String old = path + "[" + at + "]";
              String changed = expressions.addend(type).map(more -> old + " + " + more).orElse(old);
              draft.line(
                  "%1$s = %1$s[0, %2$s) + [%3$s] + %1$s(%2$s, length)"
                      .formatted(path, at, changed));
            });
    return target.isPresent();
  }

  /** Uses a row as a stack or a queue. */
  boolean pushAndPop() {
    Optional<Place> target = target(type -> type instanceof Type.Row);
    target.ifPresent(
        place -> {
          String path = expressions.path(place);
          draft.line(path + " += " + expressions.addition(((Type.Row) place.type()).element()));
          draft.line(
              path + " = " + path + dice.word("[1, length)", "[1, length)", "[0, length - 1)"));
        });
    return target.isPresent();
  }

  /** Makes an entry of a table if it is absent, and changes it. */
  boolean group() {
    Optional<Place> target = target(type -> type instanceof Type.Table);
    target.ifPresent(
        place -> {
          Type element = ((Type.Table) place.type()).element();
          Place entry = fixed(place).part("[" + expressions.key() + "]", element);
          String start = entry.path() + " = " + expressions.of(element, 0);
          draft.block("if " + entry.path() + " = null", () -> draft.line(start));
          changeWithin(entry);
        });
    return target.isPresent();
  }

  /** Sets a field in a copy of a variant, without asking which variant it is. */
  boolean overwriteVariant() {
    Optional<Place> target = target(type -> type instanceof Type.Tagged);
    target.ifPresent(
        place -> {
          List<Type.Field> fields = dice.pick(((Type.Tagged) place.type()).cases()).fields();
          Type.Field field = fields.get(Math.max(0, fields.size() - 2));
          String copy = declare(Scalar.ANY, expressions.path(place)).path();
          draft.line(copy + "." + field.name() + " = " + dice.word("null", "true", "\"a\""));
          print(copy);
        });
    return target.isPresent();
  }

  /** Gives a record a class, or another class. */
  boolean reclassify() {
    Optional<Place> target =
        target(type -> type instanceof Type.Struct || type instanceof Type.Tagged);
    target
        .map(expressions::path)
        .ifPresent(
            path ->
                draft.line(
                    dice.word(
                        path + "._class = \"Other\"",
                        path + "._class += \"s\"",
                        path + " += Other",
                        path + " = Other + " + path)));
    return target.isPresent();
  }

  /** On one turn of a loop, stores what breaks a guess: an odd number, or another kind. */
  boolean surprise() {
    boolean numeric = draft.style.oddKinds() == 0 || dice.percent(30);
    Optional<Place> target = target(type -> !numeric || type.isNumeric());
    target.ifPresent(
        place -> {
          String value = numeric ? expressions.literals().oddNumber() : expressions.oddValue();
          String turn = expressions.of(Scalar.INDEX, 0) + " = " + expressions.literals().index();
          draft.block("if " + turn, () -> draft.line(expressions.path(place) + " = " + value));
        });
    return target.isPresent();
  }

  /** Gives a value a say in what the program prints, by storing it if there is somewhere to. */
  void consume(Place variable) {
    String name = variable.path();
    Type type = variable.type();
    Optional<Place> sink =
        expressions.place(p -> p.writable() && !scope.owns(p) && p.type().accepts(type));
    if (sink.isPresent() && dice.percent(80)) {
      boolean sums = sink.get().type() == Scalar.WHOLE || sink.get().type() == Scalar.NUMBER;
      draft.line(expressions.path(sink.get()) + (sums ? " += " : " = ") + name);
    } else {
      print(name);
    }
  }

  /** Prints through a splice, which shows -0 and the contents of containers. */
  void print(String variables) {
    draft.line("emit Print { value = \"$" + variables.replace(" ", " $") + "\" } to term");
  }

  /** The place with its indices chosen once and for all. */
  Place fixed(Place place) {
    return new Place(expressions.path(place), place.type(), place.writable());
  }
}
