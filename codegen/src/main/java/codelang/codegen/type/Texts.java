package codelang.codegen.type;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A set of Strings: a few that are known, or any. */
public final class Texts {
  /** Enough for the states, sides or kinds that programs use as keys. */
  private static final int MOST_KNOWN = 6;

  static final Texts ANY = new Texts(null);

  private final @Nullable List<String> known;

  private Texts(@Nullable List<String> known) {
    this.known = known;
  }

  static Texts of(String text) {
    return new Texts(List.of(text));
  }

  /** Null if they may be any. */
  public @Nullable List<String> known() {
    return known;
  }

  /** The one String in it, or null. */
  public @Nullable String only() {
    return known != null && known.size() == 1 ? known.get(0) : null;
  }

  public boolean isEmpty() {
    return known != null && known.isEmpty();
  }

  /** The union; this very object if that adds nothing. */
  Texts join(Texts other) {
    if (known == null || other == this || (other.known != null && known.containsAll(other.known))) {
      return this;
    }
    if (other.known == null) {
      return ANY;
    }
    var all = new LinkedHashSet<>(known);
    all.addAll(other.known);
    return all.size() > MOST_KNOWN ? ANY : new Texts(List.copyOf(all));
  }

  public Texts meet(Texts other) {
    if (known == null || other.known == null) {
      return known == null ? other : this;
    }
    var common = new ArrayList<>(known);
    common.retainAll(other.known);
    return new Texts(common);
  }

  public Texts without(String text) {
    if (known == null || !known.contains(text)) {
      return this;
    }
    var rest = new ArrayList<>(known);
    rest.remove(text);
    return new Texts(rest);
  }
}
