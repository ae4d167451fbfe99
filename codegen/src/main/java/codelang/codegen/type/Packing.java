package codelang.codegen.type;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The layout of arrays that hold records of one shape inline.
 *
 * @param fields how each slot but the class is stored; none is ever counted
 */
public record Packing(Shape shape, List<Plain> fields) implements Layout {
  /** Reading a larger record whole would cost more than following a pointer to it. */
  private static final int MOST_FIELDS = 8;

  /** One field of each element. */
  public record Field(Packing packing, int index) {
    public int slot() {
      return packing.shape.firstField() + index;
    }

    public String key() {
      return packing.shape.keys().get(slot());
    }

    public Plain layout() {
      return packing.fields.get(index);
    }

    @Override
    public String toString() {
      return key();
    }
  }

  /** The packing that is likely to hold every value of a type, if there is one. */
  public static @Nullable Packing expectedFor(Type element) {
    RecordType record = element.likely() == Kinds.OBJECT ? element.likelyRecord() : null;
    if (record == null) {
      return null;
    }
    var fields = new ArrayList<Plain>();
    for (Cell slot : record.slots().subList(record.shape().firstField(), record.slots().size())) {
      if (slot.type().mayBe(Kinds.COUNTED)) {
        return null;
      }
      fields.add(Layout.expectedFor(slot.type()));
    }
    return fields.isEmpty() || fields.size() > MOST_FIELDS
        ? null
        : new Packing(record.shape(), fields);
  }

  public List<Field> eachField() {
    var each = new ArrayList<Field>();
    for (int i = 0; i < fields.size(); i++) {
      each.add(new Field(this, i));
    }
    return each;
  }

  /** That depends on the cells of its fields, which may yet grow. */
  @Override
  public boolean holds(Type value) {
    return false;
  }

  @Override
  public Type narrow(Type element) {
    return element.ofShape(shape);
  }

  // Written out because the generated forms cost a cold JVM tens of milliseconds.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Packing packing
        && shape.equals(packing.shape)
        && fields.equals(packing.fields);
  }

  @Override
  public int hashCode() {
    return shape.hashCode();
  }

  @Override
  public String toString() {
    return "inline " + shape;
  }
}
