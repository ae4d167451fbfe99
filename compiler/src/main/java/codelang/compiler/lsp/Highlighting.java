package codelang.compiler.lsp;

import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Occurrence;
import codelang.compiler.resolve.Symbol;
import codelang.compiler.resolve.Variable;
import codelang.compiler.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensLegend;

/** Semantic tokens: what each name is, which a grammar cannot tell. The rest is the grammar's. */
final class Highlighting {
  private enum Sort {
    VARIABLE,
    PARAMETER,
    PROPERTY,
    CLASS,
    TYPE,
    NAMESPACE
  }

  private static final List<Sort> SORTS = List.of(Sort.values());
  private static final List<String> MODIFIERS =
      List.of("declaration", "modification", "static", "defaultLibrary");
  private static final int DECLARATION = 1;
  private static final int MODIFICATION = 2;
  private static final int TOP_LEVEL = 4;
  private static final int OF_MODULE = 8;

  private final View view;
  private final Map<Variable, Sort> variables = new HashMap<>();

  private Highlighting(View view) {
    this.view = view;
    for (Handler handler : view.snapshot().program().handlers()) {
      for (Binding field : handler.fields()) {
        variables.put(field.variable(), Sort.PARAMETER);
      }
    }
  }

  static SemanticTokensLegend legend() {
    return new SemanticTokensLegend(
        SORTS.stream().map(sort -> sort.name().toLowerCase(Locale.ROOT)).toList(), MODIFIERS);
  }

  static SemanticTokens of(View view, Documents documents) {
    return new Highlighting(view).encode(documents);
  }

  private SemanticTokens encode(Documents documents) {
    List<Occurrence> occurrences = view.index().in(view.source());
    var data = new ArrayList<Integer>(5 * occurrences.size());
    var last = new Position(0, 0);
    int covered = 0;
    for (int i = 0; i < occurrences.size(); i++) {
      Occurrence occurrence = occurrences.get(i);
      Span span = occurrence.span();
      if (i + 1 < occurrences.size()
          && occurrences.get(i + 1).symbol() instanceof Symbol.Alias
          && occurrences.get(i + 1).span().equals(span)) {
        continue;
      }
      if (span.start() >= covered && isName(occurrence)) {
        Position start = documents.position(view.source(), span.start());
        int lines = start.getLine() - last.getLine();
        int units = start.getCharacter() - (lines == 0 ? last.getCharacter() : 0);
        Collections.addAll(
            data,
            lines,
            units,
            span.end() - span.start(),
            SORTS.indexOf(sort(occurrence.symbol())),
            modifiers(occurrence));
        last = start;
        covered = span.end();
      }
    }
    return new SemanticTokens(data);
  }

  /** A link's path and a quoted key are better left as strings. */
  private static boolean isName(Occurrence occurrence) {
    Span span = occurrence.span();
    return !span.file().text().startsWith("\"", span.start() - 1);
  }

  private Sort sort(Symbol symbol) {
    if (symbol instanceof Symbol.Var named) {
      return view.index().holdsAddress(named.variable())
          ? Sort.NAMESPACE
          : variables.getOrDefault(named.variable(), Sort.VARIABLE);
    } else if (symbol instanceof Symbol.Particle) {
      return Sort.CLASS;
    } else if (symbol instanceof Symbol.Type) {
      return Sort.TYPE;
    }
    return symbol instanceof Symbol.Alias ? Sort.NAMESPACE : Sort.PROPERTY;
  }

  private static int modifiers(Occurrence occurrence) {
    int modifiers = occurrence.isDefinition() ? DECLARATION : 0;
    if (occurrence.symbol() instanceof Symbol.Var named) {
      modifiers |= named.variable().isTopLevel() ? TOP_LEVEL : 0;
      modifiers |= occurrence.role() == Occurrence.Role.WRITE ? MODIFICATION : 0;
    } else if (occurrence.symbol() instanceof Symbol.Particle particle) {
      modifiers |= particle.module() == null ? 0 : OF_MODULE;
    }
    return modifiers;
  }
}
