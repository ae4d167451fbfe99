package codelang.compiler.resolve;

import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.syntax.SyntaxFile;
import codelang.loader.Inputs;
import codelang.loader.LinkException;
import codelang.loader.LinkTarget;
import java.nio.file.Path;

/** Where the front end gets its files: from the disk for a build, from buffers for an editor. */
public interface Sources {
  /** Returns a file's tree and syntax errors. Throws if there is no text to be had. */
  SyntaxFile parse(Path path) throws RefusedException;

  /** Returns what a top-level link in {@code linkingFile} names. */
  LinkTarget find(String reference, Path linkingFile) throws LinkException;

  /** The paths that were read, or looked for in vain. */
  Inputs inputs();
}
