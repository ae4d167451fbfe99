package codelang.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** What a statement can see and where it can jump. */
final class Scope {
  private final List<Place> places = new ArrayList<>();
  private final List<Place> introduced = new ArrayList<>();
  private final Optional<Signature> handler;
  private final List<String> beforeContinue;
  private final int loops;
  private final int nesting;

  Scope() {
    this(List.of(), Optional.empty(), List.of(), 0, 0);
  }

  private Scope(
      List<Place> visible,
      Optional<Signature> handler,
      List<String> beforeContinue,
      int loops,
      int nesting) {
    places.addAll(visible);
    this.handler = handler;
    this.beforeContinue = beforeContinue;
    this.loops = loops;
    this.nesting = nesting;
  }

  Scope inBlock() {
    return new Scope(places, handler, beforeContinue, loops, nesting + 1);
  }

  /** The body of a loop that must run {@code advance} before it goes round again. */
  Scope inLoop(List<String> advance) {
    return new Scope(places, handler, advance, loops + 1, nesting + 1);
  }

  /** The body of the handler that holds a program's main part, which never returns early. */
  Scope inMain() {
    return new Scope(places, Optional.empty(), List.of(), 0, 0);
  }

  Scope inHandler(Signature signature) {
    return new Scope(places, Optional.of(signature), List.of(), 0, 0);
  }

  /** Makes a place and all its parts visible. */
  void see(Place place) {
    places.add(place);
    if (place.type() instanceof Type.Row row) {
      see(place.part("[" + Place.ANY_INDEX + "]", row.element()));
    } else if (place.type() instanceof Type.Struct struct) {
      struct.fields().forEach(field -> see(place.part("." + field.name(), field.type())));
    }
  }

  /** Adds a variable whose value should have a say in the output. */
  Place introduce(String name, Type type) {
    var variable = new Place(name, type, true);
    introduced.add(variable);
    see(variable);
    return variable;
  }

  /** The visible places that pass the test, oldest first. */
  List<Place> places(Predicate<Place> test) {
    return places.stream().filter(test).toList();
  }

  /** Whether the place is in a variable that ends with this scope. */
  boolean owns(Place place) {
    return introduced.stream().anyMatch(variable -> place.path().startsWith(variable.path()));
  }

  List<Place> introduced() {
    return List.copyOf(introduced);
  }

  Optional<Signature> handler() {
    return handler;
  }

  List<String> beforeContinue() {
    return beforeContinue;
  }

  int loops() {
    return loops;
  }

  int nesting() {
    return nesting;
  }
}
