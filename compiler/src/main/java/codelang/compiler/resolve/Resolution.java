package codelang.compiler.resolve;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.StmtNode.TopLevelLink;
import codelang.compiler.syntax.SyntaxFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the front end makes of a program, whether or not it is refused. */
public final class Resolution {
  private final Program program;
  private final List<SyntaxFile> files;
  private final List<Diagnostic> errors;
  private final Indexer indexer;
  private @Nullable Index index;

  Resolution(Program program, List<SyntaxFile> files, List<Diagnostic> errors, Indexer indexer) {
    this.program = program;
    this.files = files;
    this.errors = errors;
    this.indexer = indexer;
  }

  /** The program. If there are errors it has stand-ins for what is wrong, and cannot be built. */
  public Program program() {
    return program;
  }

  /** The entry file, then the others from the nearest to the farthest. */
  public List<SyntaxFile> files() {
    return files;
  }

  /** Why the program is refused, file by file in text order; empty if it is not. */
  public List<Diagnostic> errors() {
    return errors;
  }

  /** Those of {@link #errors} that leave a part of the program unread: of syntax, and of links. */
  public List<Diagnostic> loadErrors() {
    return errors.stream().filter(error -> !isAboutNames(error.span())).toList();
  }

  private boolean isAboutNames(@Nullable Span place) {
    for (SyntaxFile file : files) {
      if (place != null && place.file().equals(file.source())) {
        return file.errors().stream().noneMatch(error -> place.equals(error.span()))
            && file.statements().stream()
                .noneMatch(
                    node -> node instanceof TopLevelLink && node.span().touches(place.start()));
      }
    }
    return false;
  }

  /** Made when first asked for, since a build has no use for it. */
  public Index index() {
    if (index == null) {
      index = indexer.finish();
    }
    return index;
  }
}
