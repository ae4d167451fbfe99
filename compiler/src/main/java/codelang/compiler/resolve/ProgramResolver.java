package codelang.compiler.resolve;

import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.resolve.Occurrence.Role;
import codelang.compiler.source.Limits;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.Name;
import codelang.compiler.syntax.StmtNode;
import codelang.compiler.syntax.StmtNode.TopLevelLink;
import codelang.compiler.syntax.SyntaxFile;
import codelang.loader.Inputs;
import codelang.loader.LinkTarget.NativeModule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Walks the files in program order, expanding each source link in place. */
final class ProgramResolver {
  /**
   * One run of a file's top level.
   *
   * @param snapshot holds the object of the exports' values at its end, if there are exports
   */
  private record Inclusion(List<Stmt> body, List<Variable> exports, @Nullable Variable snapshot) {}

  private final SourceGraph sources;
  private final Types types;
  private final Refusals refusals;
  private final Indexer indexer;
  private final NativeLinks nativeLinks;
  private final SizeBudget budget = new SizeBudget();
  private final Map<String, Handler> handlers = new LinkedHashMap<>();
  private final Set<SourceFile> seen = new LinkedHashSet<>();

  /** The files from the entry file to the one being resolved. */
  private final List<SourceFile> chain = new ArrayList<>();

  /** Files that define a handler or a type, which run only at their first link. */
  private final Map<SourceFile, Inclusion> includedOnce = new HashMap<>();

  ProgramResolver(SourceGraph sources, Types types, Refusals refusals, Indexer indexer) {
    this.sources = sources;
    this.types = types;
    this.refusals = refusals;
    this.indexer = indexer;
    this.nativeLinks = new NativeLinks(refusals);
  }

  Program resolve(Inputs inputs) throws RefusedException {
    Inclusion entry = include(sources.entry(), null);
    return new Program(
        entry.body(),
        List.copyOf(handlers.values()),
        types.finish(),
        nativeLinks.all(),
        entry.exports(),
        List.copyOf(seen),
        inputs);
  }

  private Inclusion include(SyntaxFile file, @Nullable Scope linker) throws RefusedException {
    var scope = new Scope(file.edition(), linker, refusals, indexer, new Owners(sources.files()));
    var statements = new StmtResolver(chain.size(), scope, types, nativeLinks, refusals, indexer);
    var body = new ArrayList<Stmt>();
    var exports = new LinkedHashMap<String, Variable>();
    boolean defines = false;
    seen.add(file.source());
    indexer.file(file.source(), chain.size());
    chain.add(file.source());
    for (StmtNode node : file.statements()) {
      if (node instanceof StmtNode.Handler handler) {
        define(statements.handler(handler));
        defines = true;
      } else if (node instanceof StmtNode.TypeDefinition definition) {
        types.define(definition);
        defines = true;
      } else if (node instanceof TopLevelLink link) {
        link(link, scope, body);
      } else {
        Stmt statement = statements.statement(node);
        body.add(statement);
        if (node instanceof StmtNode.Let let && let.exported()) {
          exports.put(let.name().text(), ((Stmt.Assign) statement).variable());
        }
      }
    }
    chain.remove(chain.size() - 1);
    List<Variable> exported = List.copyOf(exports.values());
    Variable snapshot = linker == null || exported.isEmpty() ? null : addSnapshot(exported, body);
    var inclusion = new Inclusion(List.copyOf(body), exported, snapshot);
    if (defines) {
      includedOnce.put(file.source(), inclusion);
    }
    return inclusion;
  }

  /** An alias has the values from the end of the file's run, however much later it is bound. */
  private static Variable addSnapshot(List<Variable> exports, List<Stmt> body) {
    var entries = new ArrayList<Expr.Entry>();
    for (Variable export : exports) {
      var key = new Expr.StringLiteral(export.declaration(), export.name());
      entries.add(new Expr.Entry(key, null, new Expr.Read(export.declaration(), export)));
    }
    Span span = exports.get(0).declaration();
    var snapshot = new Variable("export", span, true, true, null);
    body.add(
        new Stmt.Assign(
            span, snapshot, true, null, new Expr.ObjectLiteral(span, List.copyOf(entries))));
    return snapshot;
  }

  private void define(Handler handler) {
    Handler earlier = handlers.putIfAbsent(handler.className(), handler);
    if (earlier != null) {
      String message = "a second handler for '" + handler.className() + "'";
      refusals.addDuplicate(handler.span(), message, earlier.span());
    }
  }

  private void link(TopLevelLink link, Scope scope, List<Stmt> out) throws RefusedException {
    budget.countLink(link.span());
    Name alias = link.alias();
    SyntaxFile file = sources.linkedFile(link);
    if (sources.target(link) instanceof NativeModule module) {
      if (alias == null) {
        String written = "link \"" + link.reference() + "\"";
        refusals.add(link.span(), written + " needs an alias to emit to", "add 'as name'");
        nativeLinks.doubt(link.reference());
      } else {
        Stmt.LinkNative linked = nativeLinks.link(link, alias, module, scope);
        indexer.name(alias.span(), new Symbol.Alias(linked.link()), Role.DEFINITION);
        out.add(linked);
      }
    } else if (file != null && mayEnter(file.source(), link.span())) {
      linkSource(link, file, scope, out);
    } else if (alias != null) {
      scope.introduce(alias);
      nativeLinks.doubt(alias.text());
    } else {
      scope.doubtImports();
    }
  }

  private boolean mayEnter(SourceFile file, Span link) {
    int start = chain.indexOf(file);
    if (start >= 0) {
      var cycle = new StringJoiner(" → ");
      for (SourceFile member : chain.subList(start, chain.size())) {
        cycle.add(member.displayPath());
      }
      refusals.add(link, "these links form a cycle: " + cycle.add(file.displayPath()), null);
      return false;
    }
    if (chain.size() > Limits.LINK_DEPTH) {
      refusals.add(link, "links go deeper than the limit of " + Limits.LINK_DEPTH, null);
      return false;
    }
    return true;
  }

  private void linkSource(TopLevelLink link, SyntaxFile file, Scope scope, List<Stmt> out)
      throws RefusedException {
    Span span = link.span();
    indexer.name(SourceGraph.referenceSpan(link), new Symbol.File(file.source()), Role.READ);
    Inclusion inclusion = includedOnce.get(file.source());
    if (inclusion == null) {
      budget.countText(span, file.source());
      inclusion = include(file, scope);
      out.add(new Stmt.Include(span, file.source(), inclusion.body()));
    }
    if (link.alias() == null) {
      for (Variable export : inclusion.exports()) {
        scope.importExport(span, export);
      }
      return;
    }
    Expr exports =
        inclusion.snapshot() == null
            ? new Expr.ObjectLiteral(span, List.of())
            : new Expr.Read(span, inclusion.snapshot());
    Variable alias = scope.introduce(link.alias());
    indexer.sourceAlias(alias, inclusion.exports());
    out.add(new Stmt.Assign(span, alias, true, null, exports));
  }
}
