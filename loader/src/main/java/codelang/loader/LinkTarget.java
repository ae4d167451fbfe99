package codelang.loader;

import codelang.loader.bundled.DeclaredContract;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a top-level {@code link} names. Every path is canonical. */
public sealed interface LinkTarget {
  /** Code source, which becomes part of the program. */
  record SourceFile(Path path) implements LinkTarget {}

  /** A module that the program emits to, through an alias. */
  sealed interface NativeModule extends LinkTarget {}

  /** One of the modules that come with the compiler. */
  record Bundled(String name) implements NativeModule {}

  /** A {@code .so}, opened when the statement runs. */
  record SharedLibrary(Path path) implements NativeModule {}

  /** A function that the host of a WebAssembly module gives it under this name. */
  record JavaScript(String name) implements NativeModule {}

  /** A C or C++ file, which the build compiles, and the contract that it declares, if any. */
  record CSource(Path path, @Nullable DeclaredContract contract) implements NativeModule {
    public boolean isCpp() {
      return !path.toString().endsWith(".c");
    }
  }

  /**
   * A {@code .a}, linked into the artifact.
   *
   * @param prefix what its entry points have in front of {@code _code_module_}
   * @param exports the entry points that it defines
   * @param libraries the linker flags listed in the {@code .libs} file beside it
   */
  record Archive(Path path, String prefix, Set<ModuleExport> exports, List<String> libraries)
      implements NativeModule {
    public Archive {
      exports = Set.copyOf(exports);
      libraries = List.copyOf(libraries);
    }
  }
}
