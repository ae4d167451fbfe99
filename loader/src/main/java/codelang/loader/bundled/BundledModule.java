package codelang.loader.bundled;

import java.util.List;
import java.util.Optional;

/**
 * A bundled module's contract.
 *
 * @param pure whether a guest may link it without asking its host
 * @param packages the system libraries that it needs
 * @param sources its C units, as paths within the runtime; several modules may name the same one
 * @param records the other particles that it builds, to push or to put inside an answer
 */
public record BundledModule(
    String name,
    boolean pure,
    String doc,
    List<SystemPackage> packages,
    List<String> sources,
    List<Particle> particles,
    List<RecordType> records) {

  /** A library, by its name for {@code pkg-config} and the Debian package that provides it. */
  public record SystemPackage(String pkgConfigName, String debianName) {}

  /** A particle that the module builds, and what it is for. */
  public record RecordType(Answer shape, String doc) {}

  /** Returns the particle of this class; the module answers null to any other. */
  public Optional<Particle> particle(String className) {
    for (Particle particle : particles) {
      if (particle.className().equals(className)) {
        return Optional.of(particle);
      }
    }
    return Optional.empty();
  }

  /** Returns whether a link to it needs a queue. */
  public boolean pushes() {
    for (Particle particle : particles) {
      if (particle.effect() == Particle.Effect.PUSHES) {
        return true;
      }
    }
    return false;
  }

  /** Returns the name of its {@code const CodeRtModule}. */
  public String moduleSymbol() {
    return symbol("module", name);
  }

  /**
   * Returns the name of a {@code const CodeRtModule} that has no {@code emit}. It serves a link
   * whose particles are all called directly, and lets the linker drop those that are not called.
   */
  public String directSymbol() {
    return symbol("direct", name);
  }

  static String symbol(String first, String second) {
    return "code_rt_".concat(first).concat("_").concat(second);
  }
}
