package codelang.compiler.resolve;

import codelang.compiler.source.SourceFile;
import codelang.loader.Inputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A whole program with every name resolved. All lists and maps are in program order.
 *
 * @param statements the entry file's top level, with linked files nested in it
 * @param handlers those of all files; no two have the same class
 * @param types the definitions that a {@link Label.Named} refers to
 * @param nativeLinks the top-level native links; each stands at its own index
 * @param exports the entry file's exported variables, each name once
 * @param files each source file once, the entry file first
 * @param inputs every path that was read, or looked for in vain
 */
public record Program(
    List<Stmt> statements,
    List<Handler> handlers,
    Map<String, Label> types,
    List<NativeLink> nativeLinks,
    List<Variable> exports,
    List<SourceFile> files,
    Inputs inputs) {
  /** Every statement at any depth: the top level's, then each handler's. */
  public List<Stmt> allStatements() {
    var all = new ArrayList<>(Stmt.flatten(statements));
    handlers.forEach(handler -> all.addAll(Stmt.flatten(handler.body())));
    return all;
  }
}
