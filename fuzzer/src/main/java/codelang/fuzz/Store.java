package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A sort of container that a {@link Scenario} works on, and the edits to one. A position is an
 * expression for a whole number below {@code size}: an Array's index, or the end of a table's key.
 *
 * @param resizes whether edits add and remove entries, so that a position may have none
 */
record Store(Draft draft, boolean keyed, Type element, int size, boolean resizes) {
  /** The interpreter copies at each append, so a longer Array comes from a module. */
  private static final int LONGEST_APPENDED = 200;

  private static final int LONGEST_LITERAL = 6;

  static Store small(Draft draft) {
    Dice dice = draft.dice;
    return new Store(draft, dice.percent(12), someElement(draft), dice.between(2, 6), false);
  }

  /** One at about the size from which it may have a shadow: 32 values, or 2 KB if it is packed. */
  static Store large(Draft draft) {
    Dice dice = draft.dice;
    boolean keyed = dice.percent(40);
    Type element = someElement(draft);
    int size = dice.between(31, 48);
    if (!keyed && element.isNumeric()) {
      size += dice.pick(List.of(0, 224, 224, 480, 480, 480, 2016));
    } else if (!keyed && element instanceof Type.Struct && dice.percent(40)) {
      size += 140;
    }
    return new Store(draft, keyed, element, size, dice.percent(75));
  }

  private static Type someElement(Draft draft) {
    Palette palette = draft.palette;
    return draft
        .dice
        .<Type>choice()
        .or(8, () -> Scalar.WHOLE)
        .or(2, () -> Scalar.NUMBER)
        .or(2, () -> Scalar.TEXT)
        .or(3, () -> palette.record(Scalar.WHOLE, Scalar.NUMBER))
        .or(2, () -> palette.record(Scalar.WHOLE, new Type.Items(Scalar.WHOLE)))
        .or(2, () -> new Type.Items(Scalar.WHOLE))
        .or(1, palette::someType)
        .get();
  }

  /** Fills a new variable, and gives its name. */
  String build(Scope scope) {
    String name = draft.name("v");
    if (size > LONGEST_APPENDED) {
      String particle =
          draft.dice.percent(50)
              ? "Range { end = %d }".formatted(size)
              : "Fill { item = %s, count = %d }".formatted(value(scope), size);
      draft.line("emit %s to arrays get { value as %s }".formatted(particle, name));
      return name;
    }
    if (!keyed && size <= LONGEST_LITERAL && draft.dice.percent(50)) {
      draft.line(name + " = " + Stream.generate(() -> value(scope)).limit(size).toList());
      return name;
    }
    draft.line(name + (keyed ? " = {}" : " = []"));
    new Loops(draft, scope)
        .upTo(
            "0",
            "" + size,
            (inner, counter) ->
                draft.line(
                    keyed
                        ? entry(name, counter).path() + " = " + value(inner)
                        : name + " += [" + value(inner) + "]"));
    return name;
  }

  Place entry(String container, String position) {
    return new Place(container + "[" + (keyed ? key(position) : position) + "]", element, true);
  }

  private static String key(String position) {
    return position.matches("[a-z]\\w*") ? "\"k$" + position + "\"" : "\"k\" + (" + position + ")";
  }

  /** Mostly one that differs from turn to turn, so that a write which goes astray shows. */
  private String value(Scope scope) {
    var expressions = new Expressions(draft, scope);
    if (draft.dice.percent(25) || !(element.isNumeric() || element == Scalar.TEXT)) {
      return expressions.fresh(element, draft.dice.below(2));
    }
    String start =
        element == Scalar.TEXT
            ? "\"t\""
            : draft.dice.between(10, 99) + (element == Scalar.NUMBER ? ".5" : "");
    return start
        + expressions
            .place(p -> p.type() == Scalar.WHOLE)
            .map(p -> " + " + expressions.path(p))
            .orElse("");
  }

  /** Changes an entry that is there, or a part of it. */
  void change(Scope scope, String container, String position) {
    Place entry = entry(container, position);
    var updates = new Updates(draft, scope);
    switch (draft.dice.below(element instanceof Scalar ? 4 : 8)) {
      case 0, 1, 2 -> draft.line(entry.path() + " = " + value(scope));
      case 4 -> {
        var taken = new Place(draft.name("v"), element, true);
        draft.line(taken.path() + " = " + entry.path());
        updates.changeWithin(taken);
        draft.line(entry.path() + " = " + taken.path());
      }
      default -> updates.changeWithin(entry);
    }
  }

  /** Writes any edit, at the position in the variable {@code at} or at an end. */
  void edit(Scope scope, String container, String at) {
    Dice dice = draft.dice;
    if (resizes && dice.percent(50)) {
      if (keyed) {
        addOrDeleteKey(scope, container, at);
      } else {
        addOrRemoveElement(scope, container, at);
      }
      return;
    }
    String position =
        dice.percent(75) ? at : dice.word("0", keyed ? "1" : "length - 1", size - 1 + " - " + at);
    String entry = entry(container, position).path();
    switch (dice.below(12)) {
      case 0 -> changeMany(scope, container);
      case 1 -> {
        String other = entry(container, "0").path();
        String kept = draft.name("v");
        ifPresent(
            scope,
            entry,
            inner -> {
              draft.line(kept + " = " + entry);
              draft.line(entry + " = " + other);
              draft.line(other + " = " + kept);
            });
      }
      case 2 -> ifPresent(scope, entry, inner -> draft.line(entry + " = " + widerValue(inner)));
      default -> ifPresent(scope, entry, inner -> change(inner, container, position));
    }
  }

  /** A number that a packed Array may have to change its layout for. */
  private String widerValue(Scope scope) {
    return element.isNumeric()
        ? draft.dice.word("256", "(-1)", "0.5", "(-0)", "2147483648")
        : value(scope);
  }

  /** Makes no edits, a few, or more than a shadow's log is allowed. */
  private void changeMany(Scope scope, String container) {
    var loops = new Loops(draft, scope);
    loops.upTo(
        "0",
        loops.input(draft.dice.word("0", "2", "3", "12")),
        (inner, counter) ->
            ifPresent(
                inner, entry(container, counter).path(), body -> change(body, container, counter)));
  }

  private void ifPresent(Scope scope, String entry, Consumer<Scope> edit) {
    if (resizes) {
      draft.block("if " + entry + " ≠ null", () -> edit.accept(scope.inBlock()));
    } else {
      edit.accept(scope);
    }
  }

  private void addOrRemoveElement(Scope scope, String array, String at) {
    String form =
        draft.dice.word(
            "%1$s += [%3$s]",
            "%1$s += [%3$s]",
            "%1$s += [%3$s, %3$s]",
            "%1$s = [%3$s] + %1$s",
            "%1$s = %1$s[0, length - 1)",
            "%1$s = %1$s[0, length - 1)",
            "%1$s = %1$s[1, length)",
            "%1$s = %1$s[0, %2$s) + [%3$s] + %1$s[%2$s, length)",
            "%1$s = %1$s[0, %2$s) + [%3$s] + %1$s(%2$s, length)",
            "%1$s = %1$s[0, %2$s) + %1$s(%2$s, length)");
    draft.line(form.formatted(array, at, value(scope)));
  }

  private void addOrDeleteKey(Scope scope, String table, String at) {
    Dice dice = draft.dice;
    String position = dice.percent(60) ? at : at + " + " + dice.word("1", "" + size);
    boolean deletes = dice.percent(50);
    if (deletes) {
      String rest = draft.name("v");
      draft.line(
          "emit Delete { value = %s, key = %s } to objects get { value as %s }"
              .formatted(table, key(position), rest));
      draft.line(table + " = " + rest);
    }
    if (!deletes || dice.percent(35)) {
      draft.line(
          dice.percent(70)
              ? entry(table, position).path() + " = " + value(scope)
              : "%s += { \"k$%s\" = %s, \"n$%2$s\" = %3$s }".formatted(table, at, value(scope)));
    }
  }
}
