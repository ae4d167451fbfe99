package codelang.codegen.type;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The type of everything ever stored in one place: a parameter, a variable, the elements of an
 * array, a field of a record. It only grows, and tells its readers when it does.
 *
 * <p>When containers from two places meet, their cells are unified. That keeps recursive types
 * finite, and gives arrays that flow together one layout.
 */
public final class Cell {
  /** What has used a cell's type, and must look again if it grows. */
  public interface Reader {
    void invalidate();
  }

  /** Holds anything, for containers that come from outside. It never changes. */
  static final Cell ANYTHING = new Cell();

  /** How often a range may grow exactly before it is widened. */
  private static final int EXACT_GROWTHS = 3;

  private Cell parent = this;
  private @Nullable Type type;
  private final Set<Reader> readers = new LinkedHashSet<>(2);
  private int growths;
  private boolean blurred;

  public Cell() {}

  public Cell(Type initial) {
    type = initial;
  }

  public boolean isAnything() {
    return this == ANYTHING;
  }

  public Type type() {
    Type held = root().type;
    return isAnything() ? Type.ANY : held == null ? Type.NOTHING : held;
  }

  public Type read(Reader reader) {
    if (!isAnything()) {
      root().readers.add(reader);
    }
    return type();
  }

  /** Whether what it holds has been seen to reach code that knows nothing of it. A hint only. */
  public boolean isBlurred() {
    return isAnything() || root().blurred;
  }

  void blur() {
    if (!isBlurred()) {
      root().blurred = true;
      type().blur();
    }
  }

  public void add(Type added) {
    if (isBlurred()) {
      added.blur();
    }
    if (isAnything()) {
      return;
    }
    Cell root = root();
    Type before = type();
    Type after = before.join(added);
    if (root() != root || type() != before) {
      add(after); // Joining unified cells, and this one was among them.
    } else if (after != before) {
      root.type = ++root.growths > EXACT_GROWTHS ? after.widenedFrom(before) : after;
      root.notifyReaders();
    }
  }

  /** A cell that holds what either does. It is this one unless the other holds anything. */
  Cell unify(Cell other) {
    if (isBlurred() || other.isBlurred()) {
      blur();
      other.blur();
    }
    if (isAnything() || other.isAnything()) {
      return ANYTHING;
    }
    Cell kept = root();
    Cell merged = other.root();
    if (kept != merged) {
      Type added = merged.type();
      merged.parent = kept;
      merged.notifyReaders();
      kept.add(added);
    }
    return this;
  }

  private void notifyReaders() {
    for (Reader reader : readers) {
      reader.invalidate();
    }
    readers.clear();
  }

  private Cell root() {
    Cell cell = this;
    while (cell.parent != cell) {
      cell.parent = cell.parent.parent;
      cell = cell.parent;
    }
    return cell;
  }
}
