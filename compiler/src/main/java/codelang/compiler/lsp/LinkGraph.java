package codelang.compiler.lsp;

import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.syntax.Recovery;
import codelang.compiler.syntax.StmtNode;
import codelang.compiler.syntax.SyntaxFile;
import codelang.loader.LinkException;
import codelang.loader.LinkTarget;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which files link which, followed backwards. A linked file makes sense only as part of a program:
 * it may emit to its linker's handlers, and use its linker's modules and types.
 */
final class LinkGraph {
  private record Links(List<String> references, @Nullable Object version) {}

  private final Documents documents;
  private final EditorSources sources;
  private final Map<Path, Links> links = new TreeMap<>();

  LinkGraph(Documents documents, EditorSources sources) {
    this.documents = documents;
    this.sources = sources;
  }

  /** Makes the graph one of just these files and the open ones. */
  void cover(Set<Path> files) {
    links.keySet().retainAll(files);
    files.forEach(this::update);
  }

  Collection<Path> files() {
    documents.paths().forEach(this::update);
    return links.keySet();
  }

  private void update(Path path) {
    Object version = sources.version(path);
    Links old = links.get(path);
    if (old == null || version == null || !version.equals(old.version())) {
      links.put(path, new Links(references(path), version));
    }
  }

  private List<String> references(Path path) {
    var references = new ArrayList<String>();
    try {
      // Most files are no part of an open program, so their trees are not kept.
      SyntaxFile file =
          documents.get(path) == null ? Recovery.parse(sources.read(path)) : sources.parse(path);
      for (StmtNode statement : file.statements()) {
        if (statement instanceof StmtNode.TopLevelLink link) {
          references.add(link.reference());
        }
      }
      return references;
    } catch (RefusedException unreadable) {
      return List.of();
    }
  }

  /**
   * The entry files of the programs that {@code file} is part of; there is at least one. The
   * likeliest is first: a {@code main.code}, best if nothing links it, and then the nearest.
   */
  List<Path> entries(Path file) {
    // What the file itself links has no bearing on what links it, so it need not be parsed.
    documents.paths().stream().filter(open -> !open.equals(file)).forEach(this::update);
    var above = new ArrayList<>(List.of(file));
    var seen = new HashSet<>(above);
    var roots = new HashSet<Path>();
    for (int i = 0; i < above.size(); i++) {
      List<Path> linkers = linkers(above.get(i));
      if (linkers.isEmpty()) {
        roots.add(above.get(i));
      }
      linkers.stream().filter(seen::add).forEach(above::add);
    }
    List<Path> entries =
        above.stream()
            .filter(path -> roots.contains(path) || isMain(path))
            .sorted(
                Comparator.comparing((Path path) -> !isMain(path))
                    .thenComparing(path -> !roots.contains(path))
                    .thenComparing(path -> path.relativize(file).getNameCount()))
            .toList();
    return entries.isEmpty() ? List.of(file) : entries; // The links form a cycle.
  }

  private static boolean isMain(Path path) {
    return path.endsWith("main" + ProjectFiles.EXTENSION);
  }

  private List<Path> linkers(Path file) {
    String name = String.valueOf(file.getFileName());
    var linkers = new ArrayList<Path>();
    links.forEach(
        (linker, its) -> {
          if (its.references().stream()
              .anyMatch(r -> mayName(r, name) && leadsTo(r, linker, file))) {
            linkers.add(linker);
          }
        });
    return linkers;
  }

  /** Spares a search of the disk for every link in the project. */
  private static boolean mayName(String reference, String fileName) {
    String last = reference.substring(reference.lastIndexOf('/') + 1);
    return fileName.equals(last) || fileName.equals(last + ProjectFiles.EXTENSION);
  }

  private boolean leadsTo(String reference, Path linker, Path file) {
    try {
      return sources.find(reference, linker).equals(new LinkTarget.SourceFile(file));
    } catch (LinkException e) {
      return false;
    }
  }
}
