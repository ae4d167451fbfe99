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

  /** For the elements of arrays that the program has put nothing in. It never changes. */
  static final Cell UNUSED = new Cell();

  /** How often a range may grow exactly before it is widened. */
  private static final int EXACT_GROWTHS = 3;

  private Cell parent = this;
  private @Nullable Type type;
  private @Nullable Set<Reader> readers;
  private int growths;
  private boolean holdsBytes;

  public Cell() {}

  public Cell(Type initial) {
    type = initial;
  }

  public boolean isUnused() {
    return this == UNUSED;
  }

  public Type type() {
    Type held = root().type;
    return held == null ? Type.NOTHING : held;
  }

  public Type read(Reader reader) {
    if (!isUnused()) {
      Cell root = root();
      if (root.readers == null) {
        root.readers = new LinkedHashSet<>(4);
      }
      root.readers.add(reader);
    }
    return type();
  }

  /** Whether some of the arrays that these are the elements of come as bytes. A hint only. */
  public boolean holdsBytes() {
    return root().holdsBytes;
  }

  public void noteBytes() {
    root().holdsBytes = true;
  }

  public void add(Type added) {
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

  /** A cell that holds what either does. It is this one unless that is unused. */
  Cell unify(Cell other) {
    if (isUnused() || other.isUnused()) {
      return isUnused() ? other : this;
    }
    Cell kept = root();
    Cell merged = other.root();
    if (kept != merged) {
      Type added = merged.type();
      merged.parent = kept;
      kept.holdsBytes |= merged.holdsBytes;
      merged.notifyReaders();
      kept.add(added);
    }
    return this;
  }

  void notifyReaders() {
    Set<Reader> waiting = readers;
    readers = null;
    if (waiting != null) {
      waiting.forEach(Reader::invalidate);
    }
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
