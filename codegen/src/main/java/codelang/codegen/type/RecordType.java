package codelang.codegen.type;

import java.util.ArrayList;
import java.util.List;

/** The objects of one compiled shape, with a cell for each slot. */
public record RecordType(Shape shape, List<Cell> slots) {
  public static RecordType empty(Shape shape) {
    var slots = new ArrayList<Cell>();
    for (int i = 0; i < shape.size(); i++) {
      slots.add(new Cell());
    }
    return new RecordType(shape, slots);
  }

  public boolean isException() {
    return shape.equals(Shape.EXCEPTION);
  }

  void unify(RecordType other) {
    for (int i = 0; i < slots.size() && slots.get(i) != other.slots.get(i); i++) {
      slots.get(i).unify(other.slots.get(i));
    }
  }
}
