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

  /** The packing that would suit a type's arrays. One from outside would not have it. */
  public static @Nullable Packing candidateFor(Type array) {
    return array.mayBe(Kinds.ARRAY) && !array.arrays().isOpaque()
        ? Packing.expectedFor(array.arrays().element())
        : null;
  }

  /** The packing of the arrays whose elements are of a type, if they have one. */
  public @Nullable Packing of(Type element) {
    Packing packing = chosen.isEmpty() ? null : Packing.expectedFor(element);
    return chosen.contains(packing) ? packing : null;
  }

  /** Whether the elements of a type's arrays are such that no other layout could hold one. */
  public boolean areSurelyBoxed(Type array) {
    return !array.arrays().withLayout(Layout.NONE).element().mayBe(Kinds.NUMBER | Kinds.BOOLEAN)
        && !mayInclude(array);
  }

  /** Whether some arrays of a type may hold their elements inline. */
  public boolean mayInclude(Type array) {
    Layout layout = array.arrays().layout();
    if (chosen.isEmpty() || !array.mayBe(Kinds.ARRAY) || layout != Layout.NONE) {
      return array.mayBe(Kinds.ARRAY) && layout instanceof Packing;
    }
    Type element = array.arrays().element();
    return element.isOpaque()
        || element.records().stream().anyMatch(record -> shapes.stream().anyMatch(record::mayHave));
  }
}
