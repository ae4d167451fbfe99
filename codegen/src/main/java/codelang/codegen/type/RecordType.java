package codelang.codegen.type;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The objects that start with the keys of a shape, with a cell for each of those slots.
 *
 * <p>A <em>closed</em> record has no other keys, and has that compiled shape at run time. An
 * <em>open</em> one may have more after them. Keys are only ever added at the end, so a record that
 * grows in many ways keeps its first fields where they were. A table with computed keys is an open
 * record with no slots.
 */
public final class RecordType {
  private final Shape shape;
  private final Shape origin;
  private final List<Cell> slots;
  private final @Nullable Extras extras;

  /** Its other forms. Each is made only once, so that inference ends. */
  private @Nullable RecordType closed;

  private @Nullable RecordType opened;
  private @Nullable RecordType table;

  private RecordType(Shape shape, Shape origin, List<Cell> slots, @Nullable Extras extras) {
    this.shape = shape;
    this.origin = origin;
    this.slots = slots;
    this.extras = extras;
  }

  /**
   * A closed record with new cells, which came of adding keys to one of the shape {@code origin}.
   */
  public static RecordType closed(Shape shape, Shape origin) {
    return new RecordType(shape, origin.isPrefixOf(shape) ? origin : shape, newCells(shape), null);
  }

  /** An open record with new cells. */
  public static RecordType open(Shape shape) {
    return new RecordType(shape, shape, newCells(shape), new Extras());
  }

  private static List<Cell> newCells(Shape shape) {
    var slots = new ArrayList<Cell>(shape.size());
    for (int i = 0; i < shape.size(); i++) {
      slots.add(new Cell());
    }
    return slots;
  }

  public Shape shape() {
    return shape;
  }

  /** The shape of the literal that it grew from, which its own starts with. */
  public Shape origin() {
    return origin;
  }

  public List<Cell> slots() {
    return slots;
  }

  /** Null if it is closed. */
  public @Nullable Extras extras() {
    return extras;
  }

  public boolean isOpen() {
    return extras != null;
  }

  public boolean mayRepeatKey() {
    return extras != null && !extras.repeats().type().isNothing();
  }

  public boolean isException() {
    return origin.equals(Shape.EXCEPTION);
  }

  /** Whether one of its objects may have a compiled shape. */
  public boolean mayHave(Shape compiled) {
    return isOpen() ? shape.mayGrowInto(compiled) : shape.equals(compiled);
  }

  /** Those of its objects that have no extras. */
  RecordType withoutExtras() {
    if (isOpen() && closed == null) {
      closed = new RecordType(shape, origin, slots, null);
    }
    return closed == null ? this : closed;
  }

  /** An open record that holds its objects. */
  public RecordType opened() {
    if (isOpen()) {
      return this;
    }
    if (opened == null) {
      opened = new RecordType(origin, origin, slots.subList(0, origin.size()), new Extras());
      opened.absorb(this);
    }
    return opened;
  }

  /** Likewise, a table that holds its objects. */
  RecordType asTable() {
    if (table == null) {
      table = open(Shape.EMPTY);
      table.absorb(this);
    }
    return table;
  }

  /** Whether it can stand for another's objects too. A table does not swallow unrelated records. */
  boolean covers(RecordType other) {
    return isOpen()
        ? shape.isPrefixOf(other.shape) && (shape.size() > 0 || other.origin.size() == 0)
        : !other.isOpen() && shape.equals(other.shape);
  }

  /** Shares its cells with a record whose keys start with its own. */
  void absorb(RecordType other) {
    if (other == this) {
      return;
    }
    for (int i = 0; i < other.slots.size(); i++) {
      Cell own =
          i < slots.size()
              ? slots.get(i)
              : Objects.requireNonNull(extras).at(other.shape.keys().get(i));
      own.unify(other.slots.get(i));
    }
    if (extras != null && other.extras != null) {
      extras.unify(other.extras);
    }
  }

  @Override
  public String toString() {
    String known = shape.toString();
    String rest = shape.size() > shape.firstField() ? ", ...}" : "...}";
    return isOpen() ? known.substring(0, known.length() - 1) + rest : known;
  }
}
