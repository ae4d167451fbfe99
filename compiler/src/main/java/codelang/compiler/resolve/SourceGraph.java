package codelang.compiler.resolve;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.diagnostic.Spelling;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.StmtNode;
import codelang.compiler.syntax.StmtNode.TopLevelLink;
import codelang.compiler.syntax.SyntaxFile;
import codelang.loader.LinkException;
import codelang.loader.LinkTarget;
import codelang.loader.bundled.BundledModules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every file of a program, parsed once, and what each top-level link in them names. */
final class SourceGraph {
  private final Sources sources;
  private final Refusals refusals;
  private final List<SyntaxFile> files = new ArrayList<>();
  private final Map<Path, SyntaxFile> byPath = new HashMap<>();
  private final IdentityHashMap<TopLevelLink, LinkTarget> targets = new IdentityHashMap<>();
  private final SizeBudget budget = new SizeBudget();

  private SourceGraph(Sources sources, Refusals refusals) {
    this.sources = sources;
    this.refusals = refusals;
  }

  /** Throws only if it cannot go on; any other error is left in {@code refusals}. */
  static SourceGraph load(Path entry, Sources sources, Refusals refusals) throws RefusedException {
    var graph = new SourceGraph(sources, refusals);
    graph.add(sources.parse(entry));
    for (int i = 0; i < graph.files.size(); i++) {
      for (StmtNode statement : graph.files.get(i).statements()) {
        if (statement instanceof TopLevelLink link) {
          graph.follow(link);
        }
      }
    }
    return graph;
  }

  SyntaxFile entry() {
    return files.get(0);
  }

  /** The entry file, then the others from the nearest to the farthest. */
  List<SyntaxFile> files() {
    return files;
  }

  /** What the link names; null if that was an error. */
  @Nullable LinkTarget target(TopLevelLink link) {
    return targets.get(link);
  }

  /** The file that the link names; null if it names no source, or one that could not be read. */
  @Nullable SyntaxFile linkedFile(TopLevelLink link) {
    return target(link) instanceof LinkTarget.SourceFile file ? byPath.get(file.path()) : null;
  }

  /** What stands between the link's quotes. */
  static Span referenceSpan(TopLevelLink link) {
    Span span = link.span();
    String text = span.text();
    return new Span(
        span.file(), span.start() + text.indexOf('"') + 1, span.start() + text.lastIndexOf('"'));
  }

  private void add(SyntaxFile file) {
    files.add(file);
    byPath.put(file.source().path(), file);
  }

  private void follow(TopLevelLink link) throws RefusedException {
    budget.countLink(link.span());
    try {
      LinkTarget target = sources.find(link.reference(), link.span().file().path());
      targets.put(link, target);
      if (target instanceof LinkTarget.SourceFile file && !byPath.containsKey(file.path())) {
        read(file.path(), link.span());
      }
    } catch (LinkException e) {
      String bundled = Spelling.nearest(link.reference(), BundledModules.NAMES);
      boolean isMissing = e instanceof LinkException.NotFound && link.alias() != null;
      refusals.add(
          Diagnostic.error(link.span(), e.getMessage())
              .suggesting(referenceSpan(link), isMissing ? bundled : null));
    }
  }

  private void read(Path path, Span link) throws RefusedException {
    SyntaxFile file;
    try {
      file = sources.parse(path);
    } catch (RefusedException e) {
      Diagnostic error = e.diagnostics().get(0);
      refusals.add(error.span() == null ? link : error.span(), error.message(), error.help());
      return;
    }
    budget.countText(link, file.source());
    add(file);
  }
}
