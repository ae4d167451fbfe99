package codelang.compiler.resolve;

import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import codelang.loader.LinkTarget;
import codelang.loader.bundled.BundledModules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The definitions of a program's names and the references to them. */
public final class Index {
  private static final Comparator<Occurrence> BY_OFFSET =
      Comparator.comparingInt(occurrence -> occurrence.span().start());

  private final List<Occurrence> occurrences;
  private final Indexer notes;
  private final Map<SourceFile, List<Occurrence>> byFile = new HashMap<>();

  Index(List<Occurrence> occurrences, Indexer notes) {
    this.occurrences = occurrences;
    this.notes = notes;
  }

  /** Every occurrence, in no useful order. Those of a file that runs twice are there twice. */
  public List<Occurrence> all() {
    return Collections.unmodifiableList(occurrences);
  }

  /** A file's occurrences, in text order. */
  public List<Occurrence> in(SourceFile file) {
    return byFile.computeIfAbsent(file, f -> select(o -> o.span().file().equals(f)));
  }

  /** The occurrences of the name that a cursor at {@code offset} is in, or just after. */
  public List<Occurrence> at(SourceFile file, int offset) {
    return select(o -> o.span().touches(offset) && o.span().file().equals(file));
  }

  /** Every occurrence of a symbol. */
  public List<Occurrence> of(Symbol symbol) {
    return select(o -> symbol.equals(o.symbol()));
  }

  private List<Occurrence> select(Predicate<Occurrence> wanted) {
    var found = new ArrayList<Occurrence>();
    for (Occurrence occurrence : occurrences) {
      if (wanted.test(occurrence)) {
        found.add(occurrence);
      }
    }
    found.sort(BY_OFFSET);
    return Collections.unmodifiableList(found);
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
