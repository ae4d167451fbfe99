package codelang.compiler.check;

import java.util.List;
import java.util.Map;

/** The particles that {@code core} answers. The answer to {@code X} is an {@code XResult}. */
final class CoreParticles {
  /** The fields that each one reads. */
  static final Map<String, List<String>> FIELDS =
      Map.of(
          "Timestamp", List.of(),
          "TimezoneOffset", List.of(),
          "Linked", List.of(),
          "Length", List.of("value"));

  private CoreParticles() {}
}
