package codelang.compiler.check;

import java.util.Map;
import java.util.Set;

/** The particles that {@code core} answers. */
public final class CoreParticles {
  /** The fields that each one reads. */
  public static final Map<String, Set<String>> FIELDS =
      Map.of(
          "Timestamp", Set.of(),
          "TimezoneOffset", Set.of(),
          "Linked", Set.of(),
          "Length", Set.of("value"));

  private CoreParticles() {}

  /** The class of the answer to one of them. */
  public static String answerClass(String className) {
    return className + "Result";
  }
}
