package codelang.oracle;

import codelang.compiler.diagnostic.DiagnosticRenderer;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.resolve.Frontend;
import codelang.compiler.resolve.Program;
import codelang.loader.LinkMode;
import codelang.loader.SearchSettings;
import java.nio.file.Path;
import java.util.Map;

/** The front end, with an empty environment, for programs that are expected to be valid. */
public final class Sources {
  private Sources() {}

  /** The program was not valid after all. */
  public static final class Refused extends RuntimeException {
    private Refused(RefusedException cause) {
      super(new DiagnosticRenderer(false).render(cause.diagnostics()), cause);
    }
  }

  public static Program load(Path file) {
    try {
      return Frontend.load(
          file, new SearchSettings(Map.of(), LinkMode.DYNAMIC, file.resolveSibling("")));
    } catch (RefusedException refusal) {
      throw new Refused(refusal);
    }
  }
}
