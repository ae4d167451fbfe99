package codelang.compiler.resolve;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.Spelling;
import codelang.compiler.resolve.Occurrence.Role;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.Edition;
import codelang.compiler.syntax.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The variables that are visible at the current point of one file, as its bodies open and close.
 */
final class Scope {
  /** What to put back when a body closes. */
  private record Hidden(String name, @Nullable Variable variable, @Nullable Variable latest) {}

  private final Edition edition;
  private final @Nullable Scope linker;
  private final Refusals refusals;
  private final Indexer indexer;
  private final Owners owners;
  private final Map<String, Variable> visible = new HashMap<>();
  private final List<Hidden> hidden = new ArrayList<>();
  private final Set<String> doubtful = new HashSet<>();
  private @Nullable Variable latest;
  private int depth;
  private boolean inHandler;
  private boolean hasUnknownImports;

  /** {@code linker} is the scope of the file that links this one, and stands at that link. */
  Scope(
      Edition edition, @Nullable Scope linker, Refusals refusals, Indexer indexer, Owners owners) {
    this.edition = edition;
    this.linker = linker;
    this.refusals = refusals;
    this.indexer = indexer;
    this.owners = owners;
  }

  Edition edition() {
    return edition;
  }

  /** Opens a body, and returns what {@link #close} needs. */
  int open() {
    depth++;
    return hidden.size();
  }

  void close(int opened) {
    depth--;
    while (hidden.size() > opened) {
      Hidden entry = hidden.remove(hidden.size() - 1);
      latest = entry.latest();
      if (entry.variable() == null) {
        visible.remove(entry.name());
      } else {
        visible.put(entry.name(), entry.variable());
      }
    }
  }

  void setInHandler(boolean inHandler) {
    this.inHandler = inHandler;
  }

  /** Makes a new variable, which hides any other of its name. */
  Variable introduce(Name name) {
    var variable =
        new Variable(name.text(), name.span(), depth == 0, edition == Edition.ONE, latest);
    hidden.add(new Hidden(name.text(), visible.put(name.text(), variable), latest));
    latest = variable;
    indexer.variable(name.span(), variable, Role.DEFINITION);
    return variable;
  }

  /**
   * As {@link #introduce}, for a field list, loop or {@code get}, which edition 2 lets hide
   * nothing.
   */
  Variable bind(Name name) {
    Variable earlier = visible.get(name.text());
    if (earlier != null && edition == Edition.TWO && !name.text().equals("_")) {
      refuseClash(name.span(), earlier, "a field list, 'loop' or 'get' needs a new name");
    }
    return introduce(name);
  }

  /** Makes a linked file's export visible as the very same variable. */
  void importExport(Span link, Variable export) {
    Variable earlier = visible.put(export.name(), export);
    if (earlier != null && !earlier.equals(export)) {
      refuseClash(link, earlier, "the linked file exports it; link that with 'as'");
    }
  }

  private void refuseClash(Span span, Variable earlier, String help) {
    refusals.add(
        span,
        "'" + earlier.name() + "' is already a variable, introduced at " + earlier.declaration(),
        help);
  }

  /** The variable of this name, if one is visible. Edition 1 also sees those of its linkers. */
  @Nullable Variable find(String name) {
    Variable variable = visible.get(name);
    if (edition == Edition.ONE) {
      for (Scope above = linker; variable == null && above != null; above = above.linker) {
        variable = above.visible.get(name);
      }
    }
    if (variable != null && inHandler && variable.isTopLevel()) {
      variable.markUsedByHandler();
    }
    return variable;
  }

  /** Every variable that {@link #find} can find here. */
  List<Variable> all() {
    var all = new HashMap<>(visible);
    for (Scope above = linker; edition == Edition.ONE && above != null; above = above.linker) {
      above.visible.forEach(all::putIfAbsent);
    }
    return List.copyOf(all.values());
  }

  static Diagnostic undefined(Span name) {
    return Diagnostic.error(name, "undefined variable '" + name.text() + "'");
  }

  /** Refuses a name that is not visible, and makes it a variable that is nothing else's. */
  Variable standIn(Name name, Diagnostic errorIfNoneIsNear) {
    if (isSurelyAbsent(name.text())) {
      String elsewhere = owners.helpFor(name);
      String near = Spelling.nearest(name.text(), namesLike(name.text()));
      Diagnostic error = undefined(name.span());
      if (elsewhere != null) {
        refusals.add(error.withHelp(elsewhere));
      } else {
        refusals.add(near == null ? errorIfNoneIsNear : error.suggesting(name.span(), near));
      }
    }
    return new Variable(name.text(), name.span(), false, true, null);
  }

  /** Any two names of a letter or two are within two edits, which says nothing. */
  private Set<String> namesLike(String name) {
    return name.length() > 2 ? visible.keySet() : Set.of();
  }

  /** Whether a missing name is a new error, and not the result of one already reported. */
  boolean isSurelyAbsent(String name) {
    return !refusals.isFull() && !hasUnknownImports && !doubtful.contains(name);
  }

  /** Notes names that a statement with an error may have been meant to introduce. */
  void doubt(List<String> names) {
    doubtful.addAll(names);
  }

  /** Notes a failed link to what may have been a file with exports, as is usual in edition 1. */
  void doubtImports() {
    hasUnknownImports = edition == Edition.ONE;
  }
}
