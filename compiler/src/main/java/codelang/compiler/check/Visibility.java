package codelang.compiler.check;

import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Variable;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where in its file's text each variable can be named. It is worked out when first asked. */
final class Visibility {
  private record Key(SourceFile file, String name) {}

  private final Program program;

  /** For each name, the ends of the stretches in which it is visible, by their starts. */
  private final Map<Key, NavigableMap<Integer, Integer>> stretches = new HashMap<>();

  private boolean isKnown;

  Visibility(Program program) {
    this.program = program;
  }

  /** Whether the statement at {@code site} can read a variable of this name. */
  boolean has(String name, Site site) {
    if (!isKnown) {
      isKnown = true;
      addAll(program.statements(), Integer.MAX_VALUE);
      program.handlers().forEach(this::add);
    }
    Span statement = site.statement();
    return covers(stretches.get(new Key(statement.file(), name)), statement.start());
  }

  private static boolean covers(@Nullable NavigableMap<Integer, Integer> ends, int offset) {
    Map.Entry<Integer, Integer> last = ends == null ? null : ends.floorEntry(offset);
    return last != null && offset < last.getValue();
  }

  private void add(Handler handler) {
    int end = endOf(handler.span(), handler.body());
    for (Binding field : handler.fields()) {
      add(field.variable(), handler.span(), end);
    }
    addAll(handler.body(), end);
  }

  private void addAll(List<Stmt> statements, int end) {
    for (Stmt statement : statements) {
      Span span = statement.span();
      int innerEnd =
          statement instanceof Stmt.Include ? Integer.MAX_VALUE : endOf(span, statement.body());
      if (statement instanceof Stmt.Assign assign && assign.introduces()) {
        add(assign.variable(), span, end);
      } else if (statement instanceof Stmt.Emit emit && emit.get() instanceof Stmt.GetWhole get) {
        add(get.variable(), span, end);
      } else if (statement instanceof Stmt.Emit emit && emit.get() instanceof Stmt.GetFields get) {
        get.fields().forEach(field -> add(field.variable(), span, end));
      } else if (statement instanceof Stmt.LoopOver loop) {
        add(loop.key(), span, innerEnd);
        add(loop.value(), span, innerEnd);
      }
      addAll(statement.body(), innerEnd);
    }
  }

  /** Scopes nest, so a stretch that starts within another adds nothing. */
  private void add(@Nullable Variable variable, Span introduction, int end) {
    if (variable != null) {
      var key = new Key(introduction.file(), variable.name());
      NavigableMap<Integer, Integer> ends = stretches.computeIfAbsent(key, k -> new TreeMap<>());
      if (!covers(ends, introduction.end())) {
        ends.put(introduction.end(), end);
      }
    }
  }

  /** Where a statement or a handler ends, with all that is nested in it. */
  static int endOf(Span header, List<Stmt> body) {
    if (body.isEmpty()) {
      return header.end();
    }
    Stmt last = body.get(body.size() - 1);
    return endOf(last.span(), last.body());
  }
}
