package codelang.compiler.resolve;

import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import codelang.loader.LinkTarget;
import codelang.loader.bundled.BundledModules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The definitions of a program's names and the references to them. */
public final class Index {
  private final Map<SourceFile, List<Occurrence>> byFile = new LinkedHashMap<>();
  private final Indexer notes;

  Index(List<Occurrence> occurrences, Indexer notes) {
    this.notes = notes;
    for (Occurrence occurrence : occurrences) {
      byFile.computeIfAbsent(occurrence.span().file(), file -> new ArrayList<>()).add(occurrence);
    }
    for (List<Occurrence> inFile : byFile.values()) {
      inFile.sort(Comparator.comparingInt(occurrence -> occurrence.span().start()));
    }
  }

  /** A file's occurrences, in text order. Those of a file that runs twice are there twice. */
  public List<Occurrence> in(SourceFile file) {
    return byFile.getOrDefault(file, List.of());
  }

  /** The occurrences of the name that a cursor at {@code offset} is in, or just after. */
  public List<Occurrence> at(SourceFile file, int offset) {
    return in(file).stream().filter(occurrence -> occurrence.span().touches(offset)).toList();
  }

  /** Every occurrence of a symbol, file by file. */
  public List<Occurrence> of(Symbol symbol) {
    var found = new ArrayList<Occurrence>();
    for (List<Occurrence> inFile : byFile.values()) {
      for (Occurrence occurrence : inFile) {
        if (symbol.equals(occurrence.symbol())) {
          found.add(occurrence);
        }
      }
    }
    return found;
  }

  /** The class whose answer a variable was given by {@code get}, if that is evident. */
  public Symbol.@Nullable Particle requestAnsweredIn(Variable variable) {
    return notes.requests.get(variable);
  }

  /** The bundled module that an emit to {@code target} reaches, if that is evident. */
  public @Nullable String bundledModule(Target target) {
    if (target instanceof Target.Native linked) {
      return linked.link().module() instanceof LinkTarget.Bundled named ? named.name() : null;
    }
    String path =
        target instanceof Target.Address address ? notes.linkedPaths.get(address.variable()) : null;
    return path != null && BundledModules.NAMES.contains(path) ? path : null;
  }

  /** The item of a field list whose field is named at {@code name}, if there is one. */
  public @Nullable Binding bindingOfField(Span name) {
    return notes.bindings.get(name);
  }

  /** How many source links lie between the entry file and this one, where it is first linked. */
  public int level(SourceFile file) {
    return notes.levels.getOrDefault(file, 0);
  }

  /** Whether a {@code link} in a body introduced the variable. */
  public boolean holdsAddress(Variable variable) {
    return notes.linkedPaths.containsKey(variable);
  }

  /** The variables that a source link's alias has as fields; none for any other variable. */
  public List<Variable> exportsIn(Variable alias) {
    return notes.exports.getOrDefault(alias, List.of());
  }

  /** The variables that are visible to the statement at {@code offset}, which does not parse. */
  public List<Variable> visibleToBrokenStatement(SourceFile file, int offset) {
    return notes.scopes.getOrDefault(new Span(file, offset, offset), List.of());
  }
}
