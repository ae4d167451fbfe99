package codelang.compiler.check;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What tests have shown about each place, at one point of a program. It is immutable. */
final class Knowledge {
  static final Knowledge NONE = new Knowledge(Map.of());

  /** At a point that nothing leads to, such as the one after a {@code return}. */
  static final Knowledge UNREACHED = new Knowledge(Map.of());

  /** Each change copies the map, so past this many the oldest is forgotten. */
  private static final int MOST = 64;

  private final Map<Place, Narrowed> places;

  private Knowledge(Map<Place, Narrowed> places) {
    this.places = places;
  }

  @Nullable Narrowed about(@Nullable Place place) {
    return place == null ? null : places.get(place);
  }

  Knowledge with(@Nullable Place place, Narrowed narrowed) {
    if (place == null || equals(UNREACHED)) {
      return this;
    }
    var more = new LinkedHashMap<>(places);
    more.merge(place, narrowed, Narrowed::and);
    if (more.size() > MOST) {
      more.remove(more.keySet().iterator().next());
    }
    return new Knowledge(more);
  }

  Knowledge without(Predicate<Place> isChanged) {
    if (places.keySet().stream().noneMatch(isChanged)) {
      return this;
    }
    var fewer = new LinkedHashMap<>(places);
    fewer.keySet().removeIf(isChanged);
    return new Knowledge(fewer);
  }

  /** What holds where two paths meet. */
  Knowledge or(Knowledge other) {
    if (equals(UNREACHED)) {
      return other;
    } else if (other.equals(UNREACHED) || equals(other)) {
      return this;
    }
    var common = new LinkedHashMap<Place, Narrowed>();
    places.forEach(
        (place, narrowed) -> {
          Narrowed there = other.about(place);
          if (there != null) {
            common.put(place, narrowed.or(there));
          }
        });
    return new Knowledge(common);
  }
}
