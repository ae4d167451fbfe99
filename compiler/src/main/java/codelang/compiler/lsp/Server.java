package codelang.compiler.lsp;

import codelang.compiler.lsp.Scheduler.Phase;
import codelang.loader.SearchSettings;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.PositionEncodingKind;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.jspecify.annotations.Nullable;

/**
 * One conversation with an editor: its start and end, and the notices of what changes. It declares
 * only the methods that it has, so that the library answers any other as unknown.
 */
public final class Server {
  /** What the server sends of its own accord. */
  public interface Editor {
    @JsonNotification("textDocument/publishDiagnostics")
    void publishDiagnostics(PublishDiagnosticsParams diagnostics);
  }

  private final Scheduler scheduler;
  private final Workspace workspace;
  private final Documents documents;
  private final Problems problems;
  private final String version;
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private @Nullable Editor editor;

  private Server(Scheduler scheduler, SearchSettings settings, String version) {
    this.scheduler = scheduler;
    this.workspace = new Workspace(settings);
    this.documents = workspace.documents();
    this.problems = new Problems(workspace);
    this.version = version;
  }

  /** Serves until told to exit or the input ends. The status is 0 if that follows a shutdown. */
  public static int serve(
      InputStream in, PrintWriter out, PrintWriter log, SearchSettings settings, String version) {
    ExecutorService reader = Executors.newSingleThreadExecutor();
    try (var scheduler = new Scheduler(log)) {
      var server = new Server(scheduler, settings, version);
      var features = new Features(scheduler, server.workspace, server.problems);
      Launcher<Editor> launcher =
          new Launcher.Builder<Editor>()
              .setLocalServices(List.of(server, features))
              .setRemoteInterface(Editor.class)
              .setClassLoader(Server.class.getClassLoader())
              .setInput(in)
              .setOutput(asBytes(out))
              .setExecutorService(reader)
              .create();
      server.editor = launcher.getRemoteProxy();
      var listening = launcher.startListening();
      reader.execute(server::exit); // Its turn comes when the input ends.
      int status = server.status.join();
      listening.cancel(true);
      return status;
    } finally {
      reader.shutdownNow();
    }
  }

  /** The library writes each message whole, in UTF-8, and then flushes. */
  private static OutputStream asBytes(PrintWriter out) {
    return new ByteArrayOutputStream() {
      @Override
      public synchronized void flush() {
        out.print(toString(StandardCharsets.UTF_8));
        out.flush();
        reset();
      }
    };
  }

  @JsonRequest
  public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
    return scheduler.advance(
        Phase.NEW,
        Phase.SERVING,
        () -> {
          folders(params).forEach(workspace::addFolder);
          return new InitializeResult(capabilities(), new ServerInfo("code", version));
        });
  }

  @SuppressWarnings("deprecation") // Editors that have one folder may still send only rootUri.
  private static List<String> folders(InitializeParams params) {
    if (params.getWorkspaceFolders() != null) {
      return params.getWorkspaceFolders().stream().map(WorkspaceFolder::getUri).toList();
    }
    return params.getRootUri() == null ? List.of() : List.of(params.getRootUri());
  }

  private static ServerCapabilities capabilities() {
    var sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Incremental);
    sync.setSave(true);
    var folders = new WorkspaceFoldersOptions();
    folders.setSupported(true);
    folders.setChangeNotifications(true);
    var capabilities = new ServerCapabilities();
    capabilities.setPositionEncoding(PositionEncodingKind.UTF16);
    capabilities.setTextDocumentSync(sync);
    capabilities.setWorkspace(new WorkspaceServerCapabilities(folders));
    Features.announce(capabilities);
    return capabilities;
  }

  @JsonNotification
  public void initialized(InitializedParams params) {}

  @JsonNotification("workspace/didChangeConfiguration")
  public void didChangeConfiguration(DidChangeConfigurationParams params) {}

  @JsonRequest
  public CompletableFuture<Object> shutdown() {
    return scheduler.advance(Phase.SERVING, Phase.SHUT_DOWN, () -> null);
  }

  @JsonNotification
  public void exit() {
    scheduler.endWith(() -> status.complete(scheduler.phase() == Phase.SHUT_DOWN ? 0 : 1));
  }

  @JsonNotification("textDocument/didOpen")
  public void didOpen(DidOpenTextDocumentParams params) {
    noticeOnDisk(
        () -> {
          TextDocumentItem item = params.getTextDocument();
          documents.open(item.getUri(), item.getVersion(), Objects.requireNonNull(item.getText()));
        });
  }

  @JsonNotification("textDocument/didChange")
  public void didChange(DidChangeTextDocumentParams params) {
    notice(
        () -> {
          VersionedTextDocumentIdentifier document = params.getTextDocument();
          int changed = Objects.requireNonNullElse(document.getVersion(), 0);
          documents.change(document.getUri(), changed, params.getContentChanges());
        });
  }

  @JsonNotification("textDocument/didClose")
  public void didClose(DidCloseTextDocumentParams params) {
    noticeOnDisk(() -> documents.close(params.getTextDocument().getUri()));
  }

  @JsonNotification("textDocument/didSave")
  public void didSave(DidSaveTextDocumentParams params) {
    notice(workspace::diskChanged);
  }

  @JsonNotification("workspace/didChangeWatchedFiles")
  public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
    notice(workspace::diskChanged);
  }

  @JsonNotification("workspace/didChangeWorkspaceFolders")
  public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
    notice(
        () -> {
          params.getEvent().getRemoved().forEach(folder -> workspace.removeFolder(folder.getUri()));
          params.getEvent().getAdded().forEach(folder -> workspace.addFolder(folder.getUri()));
        });
  }

  /** Not every editor watches the disk, so to open or close a file is taken as a hint to look. */
  private void noticeOnDisk(Runnable change) {
    notice(
        () -> {
          change.run();
          workspace.diskChanged();
        });
  }

  private void notice(Runnable change) {
    scheduler.notice(
        change, () -> problems.news().forEach(Objects.requireNonNull(editor)::publishDiagnostics));
  }
}
