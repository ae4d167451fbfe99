package codelang.compiler.lsp;

import codelang.compiler.check.Finding;
import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.Fix;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.lsp.Documents.Document;
import codelang.compiler.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;

/** What {@code code check} would report of the open files' programs, and the quick fixes for it. */
final class Problems {
  private record Problem(Finding.Code code, Diagnostic diagnostic) {}

  private final Workspace workspace;
  private final Documents documents;

  /** What the editor was last told, by URI. */
  private Map<String, PublishDiagnosticsParams> published = Map.of();

  Problems(Workspace workspace) {
    this.workspace = workspace;
    this.documents = workspace.documents();
  }

  /** Returns the reports that differ from the last ones, and empty ones for those that are over. */
  List<PublishDiagnosticsParams> news() {
    var reports = new LinkedHashMap<String, PublishDiagnosticsParams>();
    for (Path open : documents.paths()) {
      Map<Path, List<Problem>> byFile = inProgramOf(open);
      reports.put(documents.uri(open), report(open, byFile.getOrDefault(open, List.of())));
      byFile.forEach(
          (path, problems) -> {
            if (documents.get(path) == null) {
              reports.putIfAbsent(documents.uri(path), report(path, problems));
            }
          });
    }
    var news = new ArrayList<PublishDiagnosticsParams>();
    for (String uri : published.keySet()) {
      if (!reports.containsKey(uri)) {
        news.add(new PublishDiagnosticsParams(uri, List.of()));
      }
    }
    reports.values().stream().filter(r -> !r.equals(published.get(r.getUri()))).forEach(news::add);
    published = reports;
    return news;
  }

  private PublishDiagnosticsParams report(Path path, List<Problem> problems) {
    Document document = documents.get(path);
    return new PublishDiagnosticsParams(
        documents.uri(path),
        problems.stream().map(this::translate).toList(),
        document == null ? null : document.version());
  }

  /** What has no place of its own is put in the file that was asked about. */
  private Map<Path, List<Problem>> inProgramOf(Path file) {
    var problems = new ArrayList<Problem>();
    List<Diagnostic> errors;
    try {
      Snapshot snapshot = workspace.view(file).snapshot();
      errors = snapshot.resolution().errors();
      for (Finding finding : snapshot.findings()) {
        problems.add(new Problem(finding.code(), finding.toDiagnostic(finding.severity())));
      }
    } catch (RefusedException e) {
      errors = e.diagnostics();
    }
    errors.forEach(error -> problems.add(new Problem(Finding.Code.LOAD_ERROR, error)));
    var byFile = new HashMap<Path, List<Problem>>();
    for (Problem problem : problems) {
      Span span = problem.diagnostic().span();
      byFile
          .computeIfAbsent(span == null ? file : span.file().path(), f -> new ArrayList<>())
          .add(problem);
    }
    return byFile;
  }

  private org.eclipse.lsp4j.Diagnostic translate(Problem problem) {
    Diagnostic diagnostic = problem.diagnostic();
    Span span = diagnostic.span();
    return new org.eclipse.lsp4j.Diagnostic(
        span == null ? new Range(new Position(0, 0), new Position(0, 0)) : documents.range(span),
        diagnostic.fullMessage(),
        diagnostic.severity() == Diagnostic.Severity.ERROR
            ? DiagnosticSeverity.Error
            : DiagnosticSeverity.Warning,
        "code",
        problem.code().spelling());
  }

  /** The fixes for the problems on the lines of a range. */
  List<CodeAction> quickFixes(Path file, Range range) {
    var actions = new ArrayList<CodeAction>();
    for (Problem problem : inProgramOf(file).getOrDefault(file, List.of())) {
      Fix fix = problem.diagnostic().fix();
      var shown = translate(problem);
      if (fix != null
          && shown.getRange().getStart().getLine() <= range.getEnd().getLine()
          && shown.getRange().getEnd().getLine() >= range.getStart().getLine()) {
        var action = new CodeAction(title(fix));
        action.setKind(CodeActionKind.QuickFix);
        action.setDiagnostics(List.of(shown));
        action.setIsPreferred(true);
        var edit = new TextEdit(documents.range(fix.span()), fix.replacement());
        action.setEdit(new WorkspaceEdit(Map.of(documents.uri(file), List.of(edit))));
        actions.add(action);
      }
    }
    return actions;
  }

  private static String title(Fix fix) {
    String old = fix.span().text();
    String replacement = fix.replacement().strip();
    if (old.isEmpty()) {
      return "Add '" + replacement + "'";
    } else if (old.isBlank()) {
      return "Indent with spaces";
    }
    return replacement.isEmpty()
        ? "Remove '" + old + "'"
        : "Change '" + old + "' to '" + replacement + "'";
  }
}
