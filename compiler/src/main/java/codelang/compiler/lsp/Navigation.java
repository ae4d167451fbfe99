package codelang.compiler.lsp;

import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.resolve.Occurrence;
import codelang.compiler.resolve.Symbol;
import codelang.compiler.source.Span;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Goes from a name to its definition, and to its other occurrences in every program. */
final class Navigation {
  private static final Comparator<Span> IN_TEXT_ORDER =
      Comparator.comparing((Span span) -> span.file().path()).thenComparingInt(Span::start);

  /** Every place that names one thing, and the programs that those places are in. */
  record Uses(Map<Span, Occurrence> occurrences, Set<Snapshot> programs) {}

  private record Sought(Snapshot program, Symbol symbol) {}

  private Navigation() {}

  /** From {@code get { text }}, which itself defines a variable, this goes on to the field. */
  static List<Span> definitions(View view, int offset) {
    var definitions = new LinkedHashSet<Span>();
    List<Occurrence> here = view.at(offset);
    for (Occurrence occurrence : here) {
      if (occurrence.symbol() instanceof Symbol.File linked) {
        return List.of(new Span(linked.file(), 0, 0));
      }
      for (Occurrence other : view.index().of(occurrence.symbol())) {
        if (other.isDefinition()) {
          definitions.add(other.span());
        }
      }
    }
    if (definitions.size() > 1 && here.size() > 1) {
      definitions.remove(here.get(0).span());
    }
    return List.copyOf(definitions);
  }

  static Collection<Occurrence> references(Workspace workspace, View view, int offset)
      throws RefusedException {
    List<Occurrence> here = view.at(offset);
    return here.isEmpty()
        ? List.of()
        : uses(workspace, here.get(0).span(), ofSameSort(here.get(0).symbol()))
            .occurrences()
            .values();
  }

  /** The occurrences in this file alone, which takes no search. */
  static Collection<Occurrence> inSameFile(View view, int offset) {
    List<Symbol> symbols = view.at(offset).stream().map(Occurrence::symbol).toList();
    var found = new LinkedHashMap<Span, Occurrence>();
    for (Occurrence occurrence : view.index().in(view.source())) {
      if (symbols.contains(occurrence.symbol())) {
        found.putIfAbsent(occurrence.span(), occurrence);
      }
    }
    return found.values();
  }

  /**
   * Follows a name through all the programs that share a file with it. One place may stand for
   * several symbols, in different programs or in a file that runs twice, and those are all one.
   *
   * @param counts which of the symbols at a place are followed
   */
  static Uses uses(Workspace workspace, Span name, Predicate<Symbol> counts)
      throws RefusedException {
    workspace.searchThoroughly();
    var uses = new Uses(new TreeMap<>(IN_TEXT_ORDER), new LinkedHashSet<>());
    var followed = new HashSet<Sought>();
    Set<Span> fresh = Set.of(name);
    while (!fresh.isEmpty()) {
      var found = new HashSet<Span>();
      for (Snapshot program : programsOf(workspace, fresh)) {
        for (Occurrence here : program.index().all()) {
          Symbol symbol = here.symbol();
          if (counts.test(symbol)
              && fresh.contains(here.span())
              && followed.add(new Sought(program, symbol))) {
            uses.programs().add(program);
            for (Occurrence other : program.index().of(symbol)) {
              if (uses.occurrences().putIfAbsent(other.span(), other) == null) {
                found.add(other.span());
              }
            }
          }
        }
      }
      fresh = found;
    }
    return uses;
  }

  private static Set<Snapshot> programsOf(Workspace workspace, Set<Span> places)
      throws RefusedException {
    var programs = new LinkedHashSet<Snapshot>();
    for (Path path : places.stream().map(span -> span.file().path()).distinct().sorted().toList()) {
      workspace.views(path).forEach(view -> programs.add(view.snapshot()));
    }
    return programs;
  }

  /** The symbols that are the same sort of thing as this one. An alias is a variable too. */
  static Predicate<Symbol> ofSameSort(Symbol symbol) {
    return isVariable(symbol) ? Navigation::isVariable : symbol.getClass()::isInstance;
  }

  static boolean isVariable(Symbol symbol) {
    return symbol instanceof Symbol.Var || symbol instanceof Symbol.Alias;
  }
}
