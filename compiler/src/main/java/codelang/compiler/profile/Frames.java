package codelang.compiler.profile;

import codelang.codegen.low.DebugNames;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Target;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a stack of C into one of handlers. Inlined code keeps its own lines, and a line is in just
 * one handler, so the line says who is to blame. The handlers that were inlined between that one
 * and the C function have left no trace, and are taken to be the shortest chain of emits.
 */
final class Frames {
  static final String TOP_LEVEL = "(top level)";

  record Line(SourceFile file, int number) {}

  /** The handlers from the outermost in, and the line that the innermost was at. */
  record Stack(List<String> handlers, @Nullable Line line) {}

  private final Map<Path, SourceFile> files = new HashMap<>();
  private final Map<Line, String> owners = new HashMap<>();
  private final Map<String, String> byFunction = new HashMap<>();
  private final Map<String, Set<String>> emittedBy = new HashMap<>();
  private final Map<Line, Set<String>> emittedAt = new HashMap<>();

  Frames(Program program) {
    program.files().forEach(file -> files.put(file.path(), file));
    byFunction.put(DebugNames.TOP_LEVEL, TOP_LEVEL);
    learn(TOP_LEVEL, program.statements());
    for (Handler handler : program.handlers()) {
      byFunction.put(DebugNames.of(handler.className()), handler.className());
      own(handler.className(), handler.span());
      learn(handler.className(), handler.body());
    }
  }

  private void learn(String owner, List<Stmt> statements) {
    for (Stmt statement : statements) {
      Span span = statement.span();
      own(owner, span);
      if (statement instanceof Stmt.Emit emit
          && (emit.target() instanceof Target.This || emit.target() instanceof Target.Base)
          && emit.particle() instanceof Expr.ObjectLiteral particle
          && particle.literalClass() != null) {
        String className = particle.literalClass();
        emittedBy.computeIfAbsent(owner, key -> new LinkedHashSet<>()).add(className);
        emittedAt
            .computeIfAbsent(new Line(span.file(), span.line()), key -> new LinkedHashSet<>())
            .add(className);
      }
      learn(owner, statement.body());
    }
  }

  private void own(String owner, Span span) {
    for (int line = span.line(); line <= span.after().line(); line++) {
      owners.put(new Line(span.file(), line), owner);
    }
  }

  /** Makes the stack of some locations, of which the outermost is first. */
  Stack of(List<Location> locations) {
    var handlers = new ArrayList<String>();
    Line last = null;
    for (Location location : locations) {
      String container = byFunction.get(DebugNames.withoutSuffix(location.function()));
      SourceFile file = files.get(location.file());
      Line line = file == null ? null : new Line(file, location.line());
      String owner = line == null ? null : owners.get(line);
      if (container != null) {
        enter(
            container, last == null ? Set.of() : emittedAt.getOrDefault(last, Set.of()), handlers);
        last = null;
      }
      if (owner != null) {
        if (!owner.equals(container)) {
          enter(
              owner,
              container == null ? Set.of() : emittedBy.getOrDefault(container, Set.of()),
              handlers);
        }
        last = line;
      }
    }
    return new Stack(handlers, last);
  }

  /** Adds a handler, after those that must lie between it and the classes that were emitted. */
  private void enter(String handler, Set<String> emitted, List<String> stack) {
    var senders = new HashMap<String, String>();
    var reached = new LinkedHashSet<>(emitted);
    var pending = new ArrayDeque<>(emitted);
    while (!pending.isEmpty() && !reached.contains(handler)) {
      String sender = pending.remove();
      for (String next : emittedBy.getOrDefault(sender, Set.of())) {
        if (reached.add(next)) {
          senders.put(next, sender);
          pending.add(next);
        }
      }
    }
    int end = stack.size();
    for (String link = handler; link != null; link = senders.get(link)) {
      stack.add(end, link);
    }
  }
}
