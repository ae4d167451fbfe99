package codelang.compiler.resolve;

import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. A body may be empty. The span of one with a body covers only its header. */
public sealed interface Stmt {
  Span span();

  /** The statements nested in this one. */
  default List<Stmt> body() {
    return List.of();
  }

  /** The statements and all that are nested in them, in text order. */
  static List<Stmt> flatten(List<Stmt> statements) {
    var all = new ArrayList<Stmt>();
    collect(statements, all);
    return all;
  }

  private static void collect(List<Stmt> statements, List<Stmt> all) {
    for (Stmt statement : statements) {
      all.add(statement);
      collect(statement.body(), all);
    }
  }

  /** {@code variable = value}. {@code x += e} arrives as {@code x = x + e}. */
  record Assign(
      Span span, Variable variable, boolean introduces, @Nullable Annotation annotation, Expr value)
      implements Stmt {}

  /** {@code variable.a[i] = value}, or {@code +=} if it {@code adds}. It has at least one step. */
  record AssignPart(Span span, Variable variable, List<Step> steps, boolean adds, Expr value)
      implements Stmt {}

  /** One step of a path. A {@code dotted} one, {@code .f}, has the string literal as its key. */
  record Step(Span span, Expr key, boolean dotted) {}

  /** {@code assert condition}. */
  record Assert(Span span, Expr condition) implements Stmt {}

  /** {@code if condition}. */
  record If(Span span, Expr condition, List<Stmt> body) implements Stmt {}

  /** {@code loop}, until something leaves it. */
  record Loop(Span span, List<Stmt> body) implements Stmt {}

  /** {@code loop key, value over container}. */
  record LoopOver(
      Span span, @Nullable Variable key, Variable value, Expr container, List<Stmt> body)
      implements Stmt {}

  /** {@code break}. */
  record Break(Span span) implements Stmt {}

  /** {@code continue}. */
  record Continue(Span span) implements Stmt {}

  /** {@code return value}. */
  record Return(Span span, Expr value) implements Stmt {}

  /** {@code emit particle to target get …}. */
  record Emit(Span span, Expr particle, Target target, Get get) implements Stmt {}

  /** What an emit does with its answer. */
  sealed interface Get {}

  /** There is no {@code get}. */
  record Drop() implements Get {}

  /** {@code get variable}, which introduces it. */
  record GetWhole(Variable variable) implements Get {}

  /** {@code get { fields }}. */
  record GetFields(List<Binding> fields) implements Get {}

  /**
   * A linked source file's top level, run in place; only at top level. The file's alias, if it has
   * one, is a plain {@link Assign} after this.
   */
  record Include(Span span, SourceFile file, List<Stmt> body) implements Stmt {}

  /**
   * A top-level native link: opens the module, unless an earlier statement has and this one is
   * {@code repeated}, then introduces {@code alias} as the object of its exported values.
   */
  record LinkNative(Span span, NativeLink link, boolean repeated, Variable alias) implements Stmt {}

  /** A link inside a body, which introduces {@code address}. */
  record Link(Span span, Expr path, Variable address) implements Stmt {}

  /** {@code unlink address}. */
  record Unlink(Span span, Expr address) implements Stmt {}
}
