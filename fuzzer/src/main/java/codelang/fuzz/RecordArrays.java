package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.List;
import java.util.Optional;

/** Writes what loops do to arrays of records, which the optimiser may then hold inline. */
final class RecordArrays {
  private final Draft draft;
  private final Dice dice;
  private final Scope scope;
  private final Expressions expressions;

  RecordArrays(Draft draft, Scope scope) {
    this.draft = draft;
    this.dice = draft.dice;
    this.scope = scope;
    this.expressions = new Expressions(draft, scope);
  }

  /** Answers whether there is such an array. */
  boolean write() {
    Optional<Place> found = expressions.place(p -> p.writable() && holdsRecords(p.type()));
    found.ifPresent(this::write);
    return found.isPresent();
  }

  /** Holds an element of such an array, if there is one, while all the others are read. */
  void keepElement() {
    var updates = new Updates(draft, scope);
    expressions
        .place(p -> p.isDotted() && holdsRecords(p.type()))
        .ifPresent(
            array -> {
              String kept = draft.name("v");
              draft.line(kept + " = " + element(array, Place.ANY_INDEX).path());
              updates.print(array.path() + " " + array.path() + " " + kept);
            });
  }

  private static boolean holdsRecords(Type type) {
    return type.isArray()
        && type instanceof Type.Container array
        && array.element() instanceof Type.Struct;
  }

  private void write(Place place) {
    var array = new Place(expressions.path(place), place.type(), true);
    var record = (Type.Struct) ((Type.Container) place.type()).element();
    if (place.type() instanceof Type.Row) {
      work(element(array, Place.ANY_INDEX), element(array, Place.ANY_INDEX), record);
      return;
    }
    draft.line(array.path() + " += " + expressions.fresh(record, 0));
    Place other = element(array, expressions.bound());
    draft.block(
        "if " + other.path() + " ≠ null", () -> work(element(array, "length - 1"), other, record));
  }

  private Place element(Place array, String index) {
    Place element = array.part("[" + index + "]", ((Type.Container) array.type()).element());
    return new Place(expressions.path(element), element.type(), true);
  }

  /** Changes one element, mostly by way of another. */
  void work(Place one, Place other, Type.Struct record) {
    Type.Field field = dice.pick(record.fields());
    String step = "." + field.name();
    var updates = new Updates(draft, scope);
    switch (dice.below(6)) {
      case 0 -> {
        String order = field.type().isNumeric() ? dice.word(" < ", " ≥ ") : " ≠ ";
        draft.block(
            "if " + one.path() + step + order + other.path() + step, () -> swap(one, other));
      }
      case 1 -> draft.line(one.path() + step + " = " + other.path() + step);
      case 2 -> draft.line(one.path() + " = " + other.path() + " + " + expressions.changes(record));
      case 3 -> {
        String kept = draft.name("v");
        draft.line(kept + " = " + one.path());
        updates.changeWithin(one);
        updates.consume(new Place(kept + step, field.type(), false));
      }
      case 4 -> draft.line(one.path() + step + " = " + misfit(one.path() + step, field.type()));
      default -> draft.line(updates.change(one.path() + step, field.type()));
    }
  }

  private void swap(Place one, Place other) {
    String kept = draft.name("v");
    draft.line(kept + " = " + one.path());
    draft.line(one.path() + " = " + other.path());
    draft.line(other.path() + " = " + kept);
  }

  /** A value that inference may take for a small integer, though it is none or soon will not be. */
  private String misfit(String old, Type type) {
    return List.of(Scalar.WHOLE, Scalar.NUMBER).contains(type)
        ? old + dice.word(" * (-1)", " * 65537", " + 1073741824", " + " + old + " + 2147483640")
        : expressions.fresh(type, 0);
  }
}
