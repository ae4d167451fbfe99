package codelang.compiler.lsp;

import codelang.compiler.check.Analysis;
import codelang.compiler.check.CheckedTypes;
import codelang.compiler.check.Finding;
import codelang.compiler.resolve.Index;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Resolution;
import codelang.compiler.syntax.SyntaxFile;
import codelang.loader.bundled.BundledModules;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One program as it stood at one moment. What is dear to work out waits until it is asked for. */
final class Snapshot {
  private final Resolution resolution;
  private final BundledModules bundled;
  private @Nullable List<Finding> findings;
  private @Nullable CheckedTypes types;

  Snapshot(Resolution resolution, BundledModules bundled) {
    this.resolution = resolution;
    this.bundled = bundled;
  }

  Resolution resolution() {
    return resolution;
  }

  Program program() {
    return resolution.program();
  }

  Index index() {
    return resolution.index();
  }

  Contracts contracts() {
    return new Contracts(this, bundled);
  }

  /** As for {@code code check}, a program that is refused has none: they would be its echoes. */
  List<Finding> findings() {
    if (findings == null) {
      findings = resolution.errors().isEmpty() ? new Analysis(program()).findings() : List.of();
    }
    return findings;
  }

  CheckedTypes types() {
    if (types == null) {
      types = new CheckedTypes(program());
    }
    return types;
  }

  /** The program as seen from one of its files; null if it has no such file. */
  @Nullable View view(Path path) {
    for (SyntaxFile file : resolution.files()) {
      if (file.source().path().equals(path)) {
        return new View(this, file);
      }
    }
    return null;
  }
}
