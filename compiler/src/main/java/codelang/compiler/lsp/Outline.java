package codelang.compiler.lsp;

import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.source.Span;
import codelang.compiler.syntax.Name;
import codelang.compiler.syntax.StmtNode;
import codelang.compiler.syntax.SyntaxFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** What files define at top level: handlers, types, variables and aliases. */
final class Outline {
  /** An editor asks again as the query grows, so a longer answer would go unread. */
  private static final int MOST_MATCHES = 500;

  private record Entry(Name name, SymbolKind kind, Span whole, String detail) {}

  private Outline() {}

  static List<DocumentSymbol> of(SyntaxFile file, Documents documents) {
    return entries(file).stream()
        .map(
            entry ->
                new DocumentSymbol(
                    entry.name().text(),
                    entry.kind(),
                    documents.range(entry.whole()),
                    documents.range(entry.name().span()),
                    entry.detail()))
        .toList();
  }

  /** The definitions in all files whose names have the query's letters, in that order. */
  static List<WorkspaceSymbol> search(Workspace workspace, String query) {
    var found = new ArrayList<WorkspaceSymbol>();
    for (Path path : workspace.files()) {
      for (Entry entry : entries(workspace, path)) {
        Name name = entry.name();
        if (found.size() < MOST_MATCHES && matches(name.text(), query)) {
          var location = workspace.documents().location(name.span());
          found.add(new WorkspaceSymbol(name.text(), entry.kind(), Either.forLeft(location)));
        }
      }
    }
    return found;
  }

  private static boolean matches(String name, String query) {
    String lower = name.toLowerCase(Locale.ROOT);
    int at = 0;
    for (char letter : query.toLowerCase(Locale.ROOT).toCharArray()) {
      at = lower.indexOf(letter, at) + 1;
      if (at == 0) {
        return false;
      }
    }
    return true;
  }

  private static List<Entry> entries(Workspace workspace, Path path) {
    try {
      return entries(workspace.sources().parse(path));
    } catch (RefusedException unreadable) {
      return List.of();
    }
  }

  private static List<Entry> entries(SyntaxFile file) {
    var entries = new ArrayList<Entry>();
    var variables = new HashSet<String>();
    for (StmtNode statement : file.statements()) {
      Span whole = whole(statement);
      if (statement instanceof StmtNode.Handler handler) {
        List<String> fields = handler.fields().stream().map(field -> field.name().text()).toList();
        String detail = fields.isEmpty() ? "" : "{ " + String.join(", ", fields) + " }";
        entries.add(new Entry(handler.className(), SymbolKind.Function, whole, detail));
      } else if (statement instanceof StmtNode.TypeDefinition type) {
        entries.add(new Entry(type.name(), SymbolKind.Struct, whole, ""));
      } else if (statement instanceof StmtNode.TopLevelLink link && link.alias() != null) {
        entries.add(new Entry(link.alias(), SymbolKind.Module, whole, link.reference()));
      } else if (statement instanceof StmtNode.Let let) {
        entries.add(new Entry(let.name(), SymbolKind.Variable, whole, ""));
        variables.add(let.name().text());
      } else if (statement instanceof StmtNode.Assign assign
          && variables.add(assign.name().text())) {
        entries.add(new Entry(assign.name(), SymbolKind.Variable, whole, ""));
      }
    }
    return entries;
  }

  private static Span whole(StmtNode statement) {
    List<StmtNode> body = statement.body();
    return body.isEmpty()
        ? statement.span()
        : statement.span().through(whole(body.get(body.size() - 1)));
  }
}
