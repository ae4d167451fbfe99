package codelang.loader;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which file a link by name means. */
public enum LinkMode {
  STATIC(".a"),
  DYNAMIC(".so");

  private final String extension;

  LinkMode(String extension) {
    this.extension = extension;
  }

  String extension() {
    return extension;
  }

  /** Returns the mode that {@code --link} asks for, else {@code CODE_LINK}, else the target's. */
  public static LinkMode choose(
      @Nullable String flag, Map<String, String> environment, boolean buildingLibrary)
      throws LinkException {
    if (flag != null) {
      return parse("--link", flag);
    }
    String variable = environment.getOrDefault("CODE_LINK", "");
    if (!variable.isEmpty()) {
      return parse("CODE_LINK", variable);
    }
    return buildingLibrary ? DYNAMIC : STATIC;
  }

  private static LinkMode parse(String origin, String word) throws LinkException {
    return switch (word) {
      case "static" -> STATIC;
      case "dynamic" -> DYNAMIC;
      default ->
          throw new LinkException(origin + " must be 'static' or 'dynamic', not '" + word + "'");
    };
  }
}
