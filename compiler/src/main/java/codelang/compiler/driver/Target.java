package codelang.compiler.driver;

import codelang.compiler.linkage.Artifact;
import java.nio.file.Path;
import java.util.Locale;

/** What {@code --target} asks for. */
public enum Target {
  EXE(Artifact.EXECUTABLE, "", ""),
  SHARED(Artifact.SHARED, "lib", ".so"),
  STATIC(Artifact.STATIC, "lib", ".a"),
  WASM(Artifact.WASM, "", ".wasm"),
  C(Artifact.EXECUTABLE, "", "-c");

  private final Artifact artifact;
  private final String prefix;
  private final String suffix;

  Target(Artifact artifact, String prefix, String suffix) {
    this.artifact = artifact;
    this.prefix = prefix;
    this.suffix = suffix;
  }

  public static Target named(String name) {
    for (Target target : values()) {
      if (target.name().toLowerCase(Locale.ROOT).equals(name)) {
        return target;
      }
    }
    throw new Failure("unknown target '" + name + "' — choose exe, shared, static, wasm or c");
  }

  Artifact artifact() {
    return artifact;
  }

  String fileName(String name) {
    return prefix + name + suffix;
  }

  /** Returns where the artifact goes when there is no {@code --output}. */
  public Path defaultOutput(EntryPoint entry) {
    return entry.file().resolveSibling("build").resolve(fileName(entry.name()));
  }
}
