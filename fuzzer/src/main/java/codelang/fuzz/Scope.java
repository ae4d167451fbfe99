package codelang.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** What a statement can see and where it can jump. */
final class Scope {
  /** The kind of file that it is in. */
  enum Site {
    /** The entry file of the executable or the library that has the handlers. */
    ENTRY,
    /** A file that the entry file links. */
    LINKED,
    /** The same, in edition 1. */
    EDITION_ONE,
    /** An executable that calls the handlers of a library. */
    HOST
  }

  private final Site site;
  private final boolean isBody;
  private final List<Place> places = new ArrayList<>();
  private final List<Place> introduced = new ArrayList<>();
  private final Optional<Signature> handler;
  private final List<String> beforeContinue;
  private final int loops;
  private final int nesting;

  /** The top level of a file. */
  Scope(Site site) {
    this(site, false, List.of(), Optional.empty(), List.of(), 0, 0);
  }

  private Scope(
      Site site,
      boolean isBody,
      List<Place> visible,
      Optional<Signature> handler,
      List<String> beforeContinue,
      int loops,
      int nesting) {
    this.site = site;
    this.isBody = isBody;
    places.addAll(visible);
    this.handler = handler;
    this.beforeContinue = beforeContinue;
    this.loops = loops;
    this.nesting = nesting;
  }

  Scope inBlock() {
    return new Scope(site, true, places, handler, beforeContinue, loops, nesting + 1);
  }

  /** The body of a loop that must run {@code advance} before it goes round again. */
  Scope inLoop(List<String> advance) {
    return new Scope(site, true, places, handler, advance, loops + 1, nesting + 1);
  }

  /** The body of the handler that holds a program's main part, which never returns early. */
  Scope inMain() {
    return new Scope(site, true, places, Optional.empty(), List.of(), 0, 0);
  }

  Scope inHandler(Signature signature) {
    return new Scope(site, true, places, Optional.of(signature), List.of(), 0, 0);
  }

  /** The top level of a linked file in edition 1, which sees the variables of this one. */
  Scope inEditionOneFile() {
    return new Scope(Site.EDITION_ONE, false, places, Optional.empty(), List.of(), 0, 0);
  }

  /** Makes a place and all its parts visible. */
  void see(Place place) {
    places.add(place);
    if (place.type() instanceof Type.Row row) {
      see(place.part("[" + Place.ANY_INDEX + "]", row.element()));
    } else if (place.type() instanceof Type.Dictionary dictionary) {
      see(place.part("[" + Place.ANY_KEY + "]", dictionary.element()));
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

  Site site() {
    return site;
  }

  boolean isBody() {
    return isBody;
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
