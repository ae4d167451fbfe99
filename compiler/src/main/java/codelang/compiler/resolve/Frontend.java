package codelang.compiler.resolve;

import codelang.compiler.diagnostic.RefusedException;
import codelang.loader.Inputs;
import codelang.loader.LinkSearch;
import codelang.loader.SearchSettings;
import codelang.loader.bundled.BundledModules;
import java.nio.file.Path;

/** From an entry file to a resolved program. It recurses on the source, so it needs a big stack. */
public final class Frontend {
  private Frontend() {}

  /** Reads, parses and resolves {@code entryFile} and everything that it links. */
  public static Program load(Path entryFile, SearchSettings settings) throws RefusedException {
    var inputs = new Inputs();
    inputs.add(settings.workingDirectory().resolve(entryFile));
    var search = new LinkSearch(settings, BundledModules.NAMES::contains, inputs);
    var refusals = new Refusals();

    // A label may name a type of a file linked later, so all files are parsed first.
    SourceGraph sources =
        SourceGraph.load(entryFile, settings.workingDirectory(), search, refusals);
    inputs.add(sources.entry().source().path());
    var types = new Types(sources.files(), refusals);
    Program program = new ProgramResolver(sources, types, refusals).resolve(inputs);

    refusals.throwIfAny(sources.files());
    return program;
  }
}
