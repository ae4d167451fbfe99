package codelang.compiler.resolve;

import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.syntax.Parser;
import codelang.compiler.syntax.SourceReader;
import codelang.compiler.syntax.SyntaxFile;
import codelang.loader.Inputs;
import codelang.loader.LinkException;
import codelang.loader.LinkSearch;
import codelang.loader.LinkTarget;
import codelang.loader.SearchSettings;
import codelang.loader.bundled.BundledModules;
import java.nio.file.Path;

/** The files as they are on disk. */
public final class SavedSources implements Sources {
  private final Inputs inputs = new Inputs();
  private final Path workingDirectory;
  private final LinkSearch search;

  public SavedSources(SearchSettings settings) {
    this.workingDirectory = settings.workingDirectory();
    this.search = new LinkSearch(settings, BundledModules.NAMES::contains, inputs);
  }

  @Override
  public SyntaxFile parse(Path path) throws RefusedException {
    inputs.add(workingDirectory.resolve(path));
    SyntaxFile file = Parser.parse(SourceReader.read(path, workingDirectory));
    inputs.add(file.source().path());
    return file;
  }

  @Override
  public LinkTarget find(String reference, Path linkingFile) throws LinkException {
    return search.find(reference, linkingFile);
  }

  @Override
  public Inputs inputs() {
    return inputs;
  }
}
