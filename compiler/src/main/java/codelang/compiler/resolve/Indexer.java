package codelang.compiler.resolve;

import codelang.compiler.resolve.Occurrence.Role;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes notes for the {@link Index} while names are resolved. What a literal's class and keys stand
 * for depends on the statement around it, so those are worked out last, and only if asked for.
 */
final class Indexer {
  final Map<Variable, Symbol.Particle> requests = new HashMap<>();
  final Map<Variable, @Nullable String> linkedPaths = new HashMap<>();
  final Map<Variable, List<Variable>> exports = new HashMap<>();
  final Map<Span, List<Variable>> scopes = new HashMap<>();
  final Map<Span, Binding> bindings = new HashMap<>();
  final Map<SourceFile, Integer> levels = new HashMap<>();

  private final List<Occurrence> names = new ArrayList<>();
  private final List<Expr.ObjectLiteral> literals = new ArrayList<>();
  private final List<Expr.Field> reads = new ArrayList<>();
  private final IdentityHashMap<Expr, Symbol.Particle> sent = new IdentityHashMap<>();
  private final IdentityHashMap<Expr, Symbol.Particle> returned = new IdentityHashMap<>();

  void name(Span span, Symbol symbol, Role role) {
    names.add(new Occurrence(span, symbol, role));
  }

  void variable(Span span, Variable variable, Role role) {
    name(span, new Symbol.Var(variable), role);
  }

  void literal(Expr.ObjectLiteral literal) {
    literals.add(literal);
  }

  void read(Expr.Field field) {
    reads.add(field);
  }

  void handler(Handler handler) {
    var particle = Symbol.Particle.own(handler.className());
    name(handler.nameSpan(), particle, Role.DEFINITION);
    for (Binding field : handler.fields()) {
      name(field.fieldSpan(), new Symbol.Field(particle, field.field()), Role.DEFINITION);
    }
  }

  void answer(String handlerClass, Expr value) {
    returned.put(value, Symbol.Particle.own(handlerClass));
  }

  void emit(Stmt.Emit emit) {
    String className = emit.particle() instanceof Expr.ObjectLiteral o ? o.literalClass() : null;
    if (className == null) {
      return;
    }
    var request = Symbol.Particle.sentTo(emit.target(), className);
    sent.put(emit.particle(), request);
    if (emit.get() instanceof Stmt.GetWhole whole) {
      requests.put(whole.variable(), request);
    } else if (emit.get() instanceof Stmt.GetFields list) {
      for (Binding field : list.fields()) {
        name(field.fieldSpan(), new Symbol.AnswerField(request, field.field()), Role.READ);
      }
    }
  }

  void binding(Binding binding) {
    bindings.put(binding.fieldSpan(), binding);
  }

  void file(SourceFile file, int level) {
    levels.putIfAbsent(file, level);
  }

  void sourceAlias(Variable alias, List<Variable> exported) {
    exports.put(alias, exported);
  }

  void link(Stmt.Link link) {
    linkedPaths.put(
        link.address(), link.path() instanceof Expr.StringLiteral path ? path.value() : null);
  }

  void brokenStatement(Span start, List<Variable> visible) {
    scopes.put(start.first(0), visible);
  }

  Index finish() {
    var all = new ArrayList<>(names);
    for (Expr.ObjectLiteral literal : literals) {
      addClassAndKeys(literal, all);
    }
    for (Expr.Field read : reads) {
      all.add(new Occurrence(read.nameSpan(), symbolOf(read), Role.READ));
    }
    return new Index(all, this);
  }

  private void addClassAndKeys(Expr.ObjectLiteral literal, List<Occurrence> out) {
    String className = literal.literalClass();
    if (className == null) {
      return;
    }
    Symbol.Particle particle = sent.getOrDefault(literal, Symbol.Particle.own(className));
    Symbol.Particle request = returned.get(literal);
    for (Expr.Entry entry : literal.entries()) {
      String key = entry.literalKey();
      Span span = withoutQuotes(entry.key().span());
      if (Expr.CLASS_KEY.equals(key)) {
        Span value = withoutQuotes(entry.value().span());
        if (value.text().equals(className)) {
          out.add(new Occurrence(value, particle, Role.READ));
        }
      } else if (key != null) {
        if (request != null) {
          out.add(new Occurrence(span, new Symbol.AnswerField(request, key), Role.DEFINITION));
        }
        out.add(new Occurrence(span, new Symbol.Field(particle, key), Role.WRITE));
      }
    }
  }

  private static Span withoutQuotes(Span span) {
    boolean isQuoted = span.file().text().charAt(span.start()) == '"';
    return isQuoted ? new Span(span.file(), span.start() + 1, span.end() - 1) : span;
  }

  private Symbol symbolOf(Expr.Field read) {
    if (read.target() instanceof Expr.Read whole) {
      Symbol.Particle request = requests.get(whole.variable());
      if (request != null) {
        return new Symbol.AnswerField(request, read.name());
      }
      for (Variable export : exports.getOrDefault(whole.variable(), List.of())) {
        if (export.name().equals(read.name())) {
          return new Symbol.Var(export);
        }
      }
    }
    return new Symbol.Member(read);
  }
}
