package codelang.compiler.lsp;

import codelang.compiler.diagnostic.Fix;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.resolve.Occurrence;
import codelang.compiler.source.SourceFile;
import codelang.compiler.syntax.SyntaxFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.DocumentOnTypeFormattingOptions;
import org.eclipse.lsp4j.DocumentOnTypeFormattingParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.jspecify.annotations.Nullable;

/** The requests about source that the server answers. Each hands over to its feature's class. */
public final class Features {
  private final Scheduler scheduler;
  private final Workspace workspace;
  private final Documents documents;
  private final Problems problems;

  Features(Scheduler scheduler, Workspace workspace, Problems problems) {
    this.scheduler = scheduler;
    this.workspace = workspace;
    this.documents = workspace.documents();
    this.problems = problems;
  }

  static void announce(ServerCapabilities capabilities) {
    capabilities.setCompletionProvider(new CompletionOptions(false, Completion.TRIGGERS));
    capabilities.setHoverProvider(true);
    capabilities.setDefinitionProvider(true);
    capabilities.setReferencesProvider(true);
    capabilities.setDocumentHighlightProvider(true);
    capabilities.setRenameProvider(new RenameOptions(true));
    capabilities.setDocumentSymbolProvider(true);
    capabilities.setWorkspaceSymbolProvider(true);
    capabilities.setCodeActionProvider(new CodeActionOptions(List.of(CodeActionKind.QuickFix)));
    capabilities.setDocumentFormattingProvider(true);
    List<String> triggers = Formatting.TRIGGERS;
    capabilities.setDocumentOnTypeFormattingProvider(
        new DocumentOnTypeFormattingOptions(triggers.get(0), triggers.subList(1, triggers.size())));
    capabilities.setSemanticTokensProvider(
        new SemanticTokensWithRegistrationOptions(Highlighting.legend(), true, false));
  }

  @JsonRequest("textDocument/completion")
  public CompletableFuture<List<CompletionItem>> completion(CompletionParams params) {
    return scheduler.query(
        () -> {
          SourceFile file = workspace.sources().read(path(params.getTextDocument()));
          return Completion.at(workspace, file, documents.offset(file, params.getPosition()));
        });
  }

  @JsonRequest("textDocument/hover")
  public CompletableFuture<Hover> hover(HoverParams params) {
    return at(params, (view, offset) -> Hovers.at(view, offset, documents));
  }

  @JsonRequest("textDocument/definition")
  public CompletableFuture<List<Location>> definition(DefinitionParams params) {
    return at(
        params,
        (view, offset) ->
            Navigation.definitions(view, offset).stream().map(documents::location).toList());
  }

  @JsonRequest("textDocument/references")
  public CompletableFuture<List<Location>> references(ReferenceParams params) {
    return at(
        params,
        (view, offset) -> {
          boolean all = params.getContext() == null || params.getContext().isIncludeDeclaration();
          return Navigation.references(workspace, view, offset).stream()
              .filter(use -> all || !use.isDefinition())
              .map(use -> documents.location(use.span()))
              .toList();
        });
  }

  @JsonRequest("textDocument/documentHighlight")
  public CompletableFuture<List<DocumentHighlight>> highlight(DocumentHighlightParams params) {
    return at(
        params,
        (view, offset) ->
            Navigation.inSameFile(view, offset).stream().map(this::highlightOf).toList());
  }

  private DocumentHighlight highlightOf(Occurrence use) {
    boolean reads = use.role() == Occurrence.Role.READ;
    return new DocumentHighlight(
        documents.range(use.span()),
        reads ? DocumentHighlightKind.Read : DocumentHighlightKind.Write);
  }

  @JsonRequest("textDocument/prepareRename")
  public CompletableFuture<Range> prepareRename(PrepareRenameParams params) {
    return scheduler.command(
        () -> {
          View view = workspace.view(path(params.getTextDocument()));
          int offset = documents.offset(view.source(), params.getPosition());
          return documents.range(Renaming.target(view, offset).span());
        });
  }

  @JsonRequest("textDocument/rename")
  public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
    return scheduler.command(
        () -> {
          View view = workspace.view(path(params.getTextDocument()));
          int offset = documents.offset(view.source(), params.getPosition());
          var changes = new LinkedHashMap<String, List<TextEdit>>();
          Renaming.rename(workspace, view, offset, params.getNewName())
              .forEach((file, fixes) -> changes.put(documents.uri(file.path()), edits(fixes)));
          return new WorkspaceEdit(changes);
        });
  }

  @JsonRequest("textDocument/documentSymbol")
  public CompletableFuture<List<DocumentSymbol>> outline(DocumentSymbolParams params) {
    return scheduler.query(() -> Outline.of(parse(params.getTextDocument()), documents));
  }

  @JsonRequest("workspace/symbol")
  public CompletableFuture<List<WorkspaceSymbol>> symbols(WorkspaceSymbolParams params) {
    return scheduler.query(() -> Outline.search(workspace, params.getQuery()));
  }

  @JsonRequest("textDocument/semanticTokens/full")
  public CompletableFuture<SemanticTokens> semanticTokens(SemanticTokensParams params) {
    return scheduler.query(
        () -> Highlighting.of(workspace.view(path(params.getTextDocument())), documents));
  }

  @JsonRequest("textDocument/codeAction")
  public CompletableFuture<List<CodeAction>> quickFixes(CodeActionParams params) {
    return scheduler.query(
        () -> problems.quickFixes(path(params.getTextDocument()), params.getRange()));
  }

  @JsonRequest("textDocument/formatting")
  public CompletableFuture<List<TextEdit>> format(DocumentFormattingParams params) {
    return scheduler.query(
        () -> edits(Formatting.whole(workspace.sources().read(path(params.getTextDocument())))));
  }

  @JsonRequest("textDocument/onTypeFormatting")
  public CompletableFuture<List<TextEdit>> formatTyped(DocumentOnTypeFormattingParams params) {
    return scheduler.query(
        () -> {
          SourceFile file = workspace.sources().read(path(params.getTextDocument()));
          return edits(Formatting.typed(file, documents.offset(file, params.getPosition())));
        });
  }

  private interface AtPosition<T> {
    @Nullable T answer(View view, int offset) throws RefusedException;
  }

  private <T> CompletableFuture<T> at(TextDocumentPositionParams params, AtPosition<T> feature) {
    return scheduler.query(
        () -> {
          View view = workspace.view(path(params.getTextDocument()));
          return feature.answer(view, documents.offset(view.source(), params.getPosition()));
        });
  }

  private Path path(TextDocumentIdentifier document) {
    return documents.path(document.getUri());
  }

  private SyntaxFile parse(TextDocumentIdentifier document) throws RefusedException {
    return workspace.sources().parse(path(document));
  }

  private List<TextEdit> edits(List<Fix> fixes) {
    return fixes.stream()
        .map(fix -> new TextEdit(documents.range(fix.span()), fix.replacement()))
        .toList();
  }
}
