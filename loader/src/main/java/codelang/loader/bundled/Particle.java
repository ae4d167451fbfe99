package codelang.loader.bundled;

import java.util.List;
import java.util.Optional;

/**
 * A particle that a bundled module understands. Any of them may fail.
 *
 * @param symbol its {@code CodeRtParticleFunction}
 * @param fields in the order that the function takes them
 * @param answer empty when the shape varies, and the function writes one whole value
 */
public record Particle(
    String className,
    String symbol,
    Effect effect,
    List<Field> fields,
    Optional<Answer> answer,
    String doc) {

  /** What sending it may do besides answering. */
  public enum Effect {
    /** Nothing: it may be folded or dropped, and needs no instance. */
    PURE,
    IMPURE,
    /** It is impure, and may cause pushes from then on. */
    PUSHES
  }

  public boolean pure() {
    return effect == Effect.PURE;
  }
}
