package codelang.codegen.type;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The entries that an open record may have beyond its slots: a cell for each key that is known. */
public final class Extras {
  private Extras parent = this;
  private final Map<String, Cell> named = new LinkedHashMap<>();

  /** What is stored under keys that are not known, and so may be under any. */
  private final Cell computed = new Cell();

  /** Holds nothing. Its readers hear of each new key. */
  private final Cell keys = new Cell();

  /** Holds true if some key may occur twice. */
  private final Cell repeats = new Cell();

  public Cell repeats() {
    return root().repeats;
  }

  /** The cell for a key, or with null for the keys that are not known. */
  public Cell at(@Nullable String key) {
    Extras root = root();
    Cell cell = key == null ? root.computed : root.named.get(key);
    if (cell == null) {
      cell = new Cell();
      root.named.put(key, cell);
      root.keys.notifyReaders();
    }
    return cell;
  }

  /** The keys that have a cell so far. */
  public List<String> keys(Cell.Reader reader) {
    root().keys.read(reader);
    return List.copyOf(root().named.keySet());
  }

  void unify(Extras other) {
    Extras kept = root();
    Extras merged = other.root();
    if (kept != merged) {
      merged.parent = kept;
      merged.keys.notifyReaders();
      kept.computed.unify(merged.computed);
      repeats().unify(merged.repeats);
      merged.named.forEach((key, cell) -> at(key).unify(cell));
    }
  }

  private Extras root() {
    while (parent.parent != parent) {
      parent = parent.parent;
    }
    return parent;
  }
}
