package codelang.loader.bundled;

import java.util.List;

/** The shape of a particle that a module builds: its class, then these fields in order. */
public record Answer(String className, List<Part> parts) {

  /** A field of the answer, and what it is sure to hold. */
  public record Part(String name, Promise promise) {}
}
