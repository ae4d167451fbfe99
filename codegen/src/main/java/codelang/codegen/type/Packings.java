package codelang.codegen.type;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The packings that one program's arrays are made with. */
public final class Packings {
  private final Set<Packing> chosen = new HashSet<>();
  private final Set<Shape> shapes = new HashSet<>();

  public void add(Packing packing) {
    chosen.add(packing);
    shapes.add(packing.shape());
  }

  /** The layout that the program's own arrays of a type are made with. */
  public Layout expectedFor(Type array) {
    Packing packing = chosen.isEmpty() ? null : candidateFor(array);
    return packing != null && chosen.contains(packing) ? packing : array.expectedLayout();
  }

  /** Code that knows nothing of an array's elements would have to make a block of each. */
  public static @Nullable Packing candidateFor(Type array) {
    Cell elements = array.arrays().elements();
    return array.mayBe(Kinds.ARRAY) && !elements.isBlurred()
        ? Packing.expectedFor(elements.type())
        : null;
  }

  /** The packing of the arrays whose elements are of a type, if they have one. */
  public @Nullable Packing of(Type element) {
    Packing packing = chosen.isEmpty() ? null : Packing.expectedFor(element);
    return chosen.contains(packing) ? packing : null;
  }

  /** Whether the elements of a type's arrays are such that no other layout could hold one. */
  public boolean areSurelyBoxed(Type array) {
    return !array.arrays().elements().type().mayBe(Kinds.NUMBER | Kinds.BOOLEAN)
        && !mayInclude(array);
  }

  /** Whether some arrays of a type may hold their elements inline. */
  public boolean mayInclude(Type array) {
    Layout layout = array.arrays().layout();
    if (chosen.isEmpty() || !array.mayBe(Kinds.ARRAY) || layout != Layout.NONE) {
      return array.mayBe(Kinds.ARRAY) && layout instanceof Packing;
    }
    Type element = array.arrays().elements().type();
    return element.entries() != null
        || element.records().stream().anyMatch(record -> shapes.contains(record.shape()));
  }
}
