package codelang.compiler.lsp;

import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.resolve.Frontend;
import codelang.compiler.source.SourceFile;
import codelang.compiler.syntax.SyntaxFile;
import codelang.loader.SearchSettings;
import codelang.loader.bundled.BundledModules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The programs that files belong to. Each is resolved again only when one of its files changes. */
final class Workspace {
  /** The folder may be a whole home directory, and diagnostics cannot wait for all of that. */
  private static final int ENTRIES_TO_GLANCE_AT = 20_000;

  private final Documents documents;
  private final EditorSources sources;
  private final LinkGraph graph;
  private final BundledModules bundled = new BundledModules();
  private final Set<Path> folders = new LinkedHashSet<>();
  private final Map<Path, Snapshot> snapshots = new HashMap<>();
  private @Nullable View lastDraft;
  private boolean mustSearch = true;

  Workspace(SearchSettings settings) {
    documents = new Documents(settings.workingDirectory());
    sources = new EditorSources(documents, settings);
    graph = new LinkGraph(documents, sources);
  }

  Documents documents() {
    return documents;
  }

  EditorSources sources() {
    return sources;
  }

  void addFolder(String uri) {
    folders.add(documents.path(uri));
    diskChanged();
  }

  void removeFolder(String uri) {
    folders.remove(documents.path(uri));
    diskChanged();
  }

  /** Notes that files may have come or gone, so that links may lead elsewhere. */
  void diskChanged() {
    mustSearch = true;
    snapshots.clear();
    lastDraft = null;
    sources.forgetModules();
  }

  /** Looks at every file under the folders, for an answer that must leave nothing out. */
  void searchThoroughly() {
    search(Integer.MAX_VALUE);
  }

  private void search(int mostEntries) {
    graph.cover(ProjectFiles.find(folders, documents.paths(), mostEntries));
    mustSearch = false;
  }

  private LinkGraph graph() {
    if (mustSearch) {
      search(ENTRIES_TO_GLANCE_AT);
    }
    return graph;
  }

  /** The open files, and the others under the editor's folders. */
  Collection<Path> files() {
    return graph().files().stream()
        .filter(file -> documents.get(file) != null || folders.stream().anyMatch(file::startsWith))
        .toList();
  }

  /** The file in the program that it most likely belongs to. */
  View view(Path file) throws RefusedException {
    return viewIn(snapshot(graph().entries(file).get(0)), file);
  }

  /**
   * As {@link #view}, were the file's text {@code draft}. Completion's draft lacks the statement
   * being typed, and so stays the same from one key to the next.
   */
  View view(SourceFile draft) throws RefusedException {
    Path path = draft.path();
    View last = lastDraft;
    if (last == null
        || !last.source().path().equals(path)
        || !last.source().text().equals(draft.text())
        || !isCurrent(last.snapshot(), path)) {
      last = draft(graph().entries(path).get(0), Map.of(path, draft)).view(path);
      lastDraft = last;
    }
    return last == null ? view(path) : last;
  }

  /** The file in every program that it belongs to. */
  List<View> views(Path file) throws RefusedException {
    var views = new ArrayList<View>();
    for (Path entry : graph().entries(file)) {
      views.add(viewIn(snapshot(entry), file));
    }
    return views;
  }

  /** A program lacks a file that it links if that cannot be read, or the link has just gone. */
  private View viewIn(Snapshot program, Path file) throws RefusedException {
    View view = program.view(file);
    if (view != null) {
      return view;
    }
    Snapshot alone = snapshot(file);
    return new View(alone, alone.resolution().files().get(0));
  }

  /** A program as it would be with other text in some files. */
  Snapshot draft(Path entry, Map<Path, SourceFile> drafts) throws RefusedException {
    return new Snapshot(Frontend.resolve(entry, sources.with(drafts)), bundled);
  }

  private Snapshot snapshot(Path entry) throws RefusedException {
    Snapshot snapshot = snapshots.get(entry);
    if (snapshot == null || !isCurrent(snapshot, null)) {
      snapshot = new Snapshot(Frontend.resolve(entry, sources), bundled);
      snapshots.put(entry, snapshot);
    }
    return snapshot;
  }

  private boolean isCurrent(Snapshot snapshot, @Nullable Path butFor) {
    try {
      for (SyntaxFile file : snapshot.resolution().files()) {
        Path path = file.source().path();
        if (!path.equals(butFor) && !sources.parse(path).source().equals(file.source())) {
          return false;
        }
      }
      return true;
    } catch (RefusedException gone) {
      return false;
    }
  }
}
