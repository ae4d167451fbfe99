package codelang.compiler.resolve;

import codelang.compiler.source.Span;
import java.util.List;

/**
 * The handler of one class.
 *
 * @param span the header, up to its arrow
 * @param level how many source links lie between the entry file and the handler's own
 * @param isTraceHook whether the runtime reports each interaction to this handler
 */
public record Handler(
    Span span,
    String className,
    int level,
    List<Binding> fields,
    List<Stmt> body,
    boolean isTraceHook) {

  public Span nameSpan() {
    return span.first(className.length());
  }

  /** The value of each {@code return}, in text order. */
  public List<Expr> returnedValues() {
    return Stmt.flatten(body).stream()
        .filter(Stmt.Return.class::isInstance)
        .map(exit -> ((Stmt.Return) exit).value())
        .toList();
  }
}
