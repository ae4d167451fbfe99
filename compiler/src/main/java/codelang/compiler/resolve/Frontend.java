package codelang.compiler.resolve;

import codelang.compiler.diagnostic.RefusedException;
import codelang.loader.SearchSettings;
import java.nio.file.Path;

/** From an entry file to a resolved program. It recurses on the source, so it needs a big stack. */
public final class Frontend {
  private Frontend() {}

  /** Reads, parses and resolves {@code entryFile} and everything that it links. */
  public static Program load(Path entryFile, SearchSettings settings) throws RefusedException {
    return load(entryFile, new SavedSources(settings));
  }

  /** The same, for a caller that wants to know what was read even if the program is refused. */
  public static Program load(Path entryFile, Sources sources) throws RefusedException {
    Resolution resolution = resolve(entryFile, sources);
    if (!resolution.errors().isEmpty()) {
      throw new RefusedException(resolution.errors());
    }
    return resolution.program();
  }

  /**
   * As {@link #load}, but goes on past errors. It throws only if the entry file cannot be read, or
   * the program is past a limit on its size.
   */
  public static Resolution resolve(Path entryFile, Sources sources) throws RefusedException {
    var refusals = new Refusals();
    var indexer = new Indexer();
    // A label may name a type of a file linked later, so all files are parsed first.
    SourceGraph graph = SourceGraph.load(entryFile, sources, refusals);
    var types = new Types(graph.files(), refusals, indexer);
    Program program =
        new ProgramResolver(graph, types, refusals, indexer).resolve(sources.inputs());
    return new Resolution(
        program, graph.files(), refusals.withSyntaxErrors(graph.files()), indexer);
  }
}
