package codelang.compiler.check;

import codelang.compiler.resolve.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes two types one. Types that clash are left as they were, so one mistake is reported once. */
final class Unifier {
  /** Two kinds that met, at the end of a {@code path} into the types that were to be unified. */
  record Clash(String expected, String actual, List<Step> path) {
    /** The innermost field on the path. */
    @Nullable String field() {
      String field = null;
      for (Step step : path) {
        field = step.key() == null ? field : step.key();
      }
      return field;
    }

    /** The part of {@code whole} in which the kinds met. */
    Subject within(Subject whole) {
      Subject part = whole;
      for (Step step : path) {
        if (step.key() != null) {
          part = part.field(step.key());
        } else {
          part = step.isInArray() ? part.elements() : part.values();
        }
      }
      return part;
    }
  }

  /** From a container to one field, or to all its items if there is no key. */
  record Step(boolean isInArray, @Nullable String key) {}

  private record Pair(Type held, Type given, @Nullable String field) {}

  private Unifier() {}

  /** Unifies what a place has {@code held} with what it is now {@code given}, or says why not. */
  static @Nullable Clash unify(Type held, Type given) {
    Clash clash =
        findClash(new Pair(held.root(), given.root(), null), new ArrayList<>(), new HashSet<>());
    if (clash == null) {
      merge(held.root(), given.root());
    }
    return clash;
  }

  /** As {@link #unify}, for new elements of an array: all the kinds given must be held already. */
  static @Nullable Clash add(Type held, Type given) {
    Type old = held.root();
    Type added = given.root();
    boolean widens = added.isMixed() && old.isKnown() && !old.kinds().containsAll(added.kinds());
    return widens && !old.isFromLabel()
        ? new Clash(old.describe(), added.describe(), List.of())
        : unify(old, added);
  }

  /** The type of two values that stand side by side and are allowed to differ. */
  static Type join(Type first, Type second) {
    Type a = first.root();
    Type b = second.root();
    if (a.isUnknown() || b.isUnknown()) {
      return a.isUnknown() ? b : a;
    }
    if (!a.isKnown() || !b.isKnown()) {
      return Type.any();
    }
    boolean areAlike = !b.isMixed() && a.kinds().equals(b.kinds()) && unify(a, b) == null;
    return areAlike ? a.root() : Type.mixed(a, b);
  }

  /** The one type of all an object's values, which it has from the time a key is computed. */
  static Type values(Type object) {
    if (!object.hasItems()) {
      List<Type> fields = List.copyOf(object.fields().values());
      Type values = Type.unknown();
      // Joining may come back to this very object.
      object.setItems(values);
      for (Type field : fields) {
        values = join(values, field);
      }
      object.root().setItems(values);
    }
    return object.root().items();
  }

  private static @Nullable Clash findClash(Pair pair, List<Step> path, Set<Pair> seen) {
    Type held = pair.held();
    Type given = pair.given();
    if (held.equals(given) || !held.isKnown() || !given.isKnown()) {
      return null;
    }
    if (!held.kinds().containsAll(given.kinds()) && !given.kinds().containsAll(held.kinds())) {
      return held.isFromLabel() || given.isFromLabel()
          ? null
          : new Clash(held.describe(), given.describe(), List.copyOf(path));
    }
    if (areContainersOfOneKind(held, given) && seen.add(pair)) {
      for (Pair part : matchingParts(held, given)) {
        path.add(new Step(held.is(Kind.ARRAY), part.field()));
        Clash clash = findClash(part, path, seen);
        path.remove(path.size() - 1);
        if (clash != null) {
          return clash;
        }
      }
    }
    return null;
  }

  private static void merge(Type held, Type given) {
    if (held.equals(given)) {
      return;
    }
    if (held.isUnknown()) {
      held.become(given);
    } else if (given.isUnknown()) {
      given.become(held);
    } else if (areContainersOfOneKind(held, given)) {
      List<Pair> parts = matchingParts(held, given);
      Type kept = richer(held, given);
      Type dropped = kept.equals(held) ? given : held;
      // Link first, so that a type which contains itself is met only once.
      dropped.become(kept);
      if (!kept.hasItems()) {
        dropped.fields().forEach(kept.fields()::putIfAbsent);
      }
      for (Pair part : parts) {
        merge(part.held().root(), part.given().root());
      }
    }
  }

  private static boolean areContainersOfOneKind(Type a, Type b) {
    return (a.is(Kind.ARRAY) && b.is(Kind.ARRAY)) || (a.is(Kind.OBJECT) && b.is(Kind.OBJECT));
  }

  /** The container whose contents cover more. Visiting only the other's keeps merging linear. */
  private static Type richer(Type a, Type b) {
    return a.hasItems() || (!b.hasItems() && a.fields().size() >= b.fields().size()) ? a : b;
  }

  private static List<Pair> matchingParts(Type held, Type given) {
    if (held.hasItems() && given.hasItems()) {
      return List.of(new Pair(held.items(), given.items(), null));
    }
    Type richer = richer(held, given);
    Type poorer = richer.equals(held) ? given : held;
    var parts = new ArrayList<Pair>();
    for (Map.Entry<String, Type> field : poorer.fields().entrySet()) {
      String key = field.getKey();
      if (richer.hasItems() || richer.fields().containsKey(key)) {
        parts.add(new Pair(held.field(key), given.field(key), key));
      }
    }
    return parts;
  }
}
