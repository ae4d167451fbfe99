package codelang.compiler.check;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.Diagnostic.Severity;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.resolve.Program;
import codelang.compiler.source.SourceFile;
import codelang.compiler.source.Span;
import codelang.loader.bundled.BundledModules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;

/** The checks of one program. Findings come file by file, in text order. */
public final class Analysis {
  private final Program program;

  public Analysis(Program program) {
    this.program = program;
  }

  /** What a build warns of: the likely slips. Types are left to {@link #findings}. */
  public List<Diagnostic> warnings() {
    var warnings = new ArrayList<Diagnostic>();
    for (Finding finding : inOrder(slips(/* withAnnouncements= */ false))) {
      if (warnings.size() < RefusedException.MAX_ERRORS) {
        warnings.add(finding.toDiagnostic(Severity.WARNING));
      }
    }
    return warnings;
  }

  /** Everything that {@code code check} reports. */
  public List<Finding> findings() {
    List<Finding> findings = slips(/* withAnnouncements= */ true);
    findings.addAll(TypeCheck.of(program));
    return inOrder(findings);
  }

  /** The findings for which {@code --strict} refuses the program. */
  public List<Finding> errors() {
    return findings().stream().filter(Finding::isError).toList();
  }

  private List<Finding> slips(boolean withAnnouncements) {
    var bundled = new BundledModules();
    var findings = new ArrayList<Finding>();
    findings.addAll(EmitCheck.of(program, bundled, withAnnouncements));
    var visibility = new Visibility(program);
    findings.addAll(ClassNameCheck.of(program, bundled, visibility));
    findings.addAll(CommentCheck.of(program, visibility));
    findings.addAll(HabitCheck.of(program));
    findings.addAll(UnreadVariableCheck.of(program));
    findings.addAll(LineEndCheck.of(program));
    findings.addAll(TraceCheck.of(program));
    return findings;
  }

  /** Also drops the repeats from a file that is linked twice. */
  private List<Finding> inOrder(List<Finding> findings) {
    if (findings.size() < 2) {
      return findings;
    }
    var ranks = new HashMap<SourceFile, Long>();
    for (SourceFile file : program.files()) {
      ranks.put(file, (long) ranks.size() << Integer.SIZE);
    }
    var sorted = new ArrayList<>(new LinkedHashSet<>(findings));
    sorted.sort(
        Comparator.comparingLong(
            finding -> {
              Span caret = finding.caret();
              return caret == null ? 0 : ranks.getOrDefault(caret.file(), 0L) + caret.start();
            }));
    return sorted;
  }
}
