package codelang.compiler.check;

import codelang.compiler.check.AnswerUses.Use;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Target;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the handlers whose Exceptions may end in a report. The others keep no return trace, so a
 * program that examines its Exceptions pays nothing for answering many.
 */
final class ReportedHandlers extends Scanner {
  /** Stands for the class of a particle that is computed. No handler has it. */
  private static final String ANY_CLASS = "";

  private final AnswerUses uses;
  private final Set<Expr> emittedClassNames = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<String> emitted = new HashSet<>();

  /** For each handler, those whose answers it only looks at and returns. */
  private final Map<String, List<String>> relayed = new HashMap<>();

  private final Deque<String> pending = new ArrayDeque<>();

  private ReportedHandlers(AnswerUses uses) {
    this.uses = uses;
  }

  /** Their classes. */
  static Set<String> of(Program program, AnswerUses uses) {
    var search = new ReportedHandlers(uses);
    search.scan(program);
    var all = new HashSet<String>();
    program.handlers().forEach(handler -> all.add(handler.className()));
    // What nothing emits must be there for pushes.
    all.stream().filter(name -> !search.emitted.contains(name)).forEach(search.pending::add);
    var reported = new HashSet<String>();
    while (!search.pending.isEmpty()) {
      String name = search.pending.pop();
      if (name.equals(ANY_CLASS)) {
        return all;
      }
      if (all.contains(name) && reported.add(name)) {
        search.pending.addAll(search.relayed.getOrDefault(name, List.of()));
      }
    }
    return reported;
  }

  @Override
  void statement(Stmt statement, Site site) {
    if (!(statement instanceof Stmt.Emit emit)
        || !(emit.target() instanceof Target.This || emit.target() instanceof Target.Base)) {
      return;
    }
    String className = ANY_CLASS;
    if (emit.particle() instanceof Expr.ObjectLiteral literal && literal.literalClass() != null) {
      className = literal.literalClass();
      emittedClassNames.add(literal.entries().get(0).value());
      emitted.add(className);
    }
    Use use = uses.use(emit);
    Handler emitter = site.handler();
    if (use == Use.RETURNED && emitter != null) {
      relayed.computeIfAbsent(emitter.className(), key -> new ArrayList<>()).add(className);
    } else if (use != Use.EXAMINED) {
      pending.add(className);
    }
  }

  /** A class that is named anywhere else may be given to a module to push. */
  @Override
  void expression(Expr expression, Site site) {
    if (expression instanceof Expr.StringLiteral name
        && !emittedClassNames.remove(name)
        && !name.value().equals(ANY_CLASS)) {
      pending.add(name.value());
    }
  }
}
