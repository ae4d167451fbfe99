package codelang.compiler.check;

import codelang.compiler.check.Finding.Code;
import codelang.compiler.diagnostic.Diagnostic.Severity;
import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Handler;
import codelang.compiler.resolve.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds a handler that is called {@code Trace} by chance, and so has every emit recorded. */
final class TraceCheck {
  private static final Set<String> FIELDS =
      Set.of("root", "started", "ms", "ok", "steps", "dropped");

  private TraceCheck() {}

  static List<Finding> of(Program program) {
    var findings = new ArrayList<Finding>();
    for (Handler handler : program.handlers()) {
      if (handler.isTraceHook()
          && !handler.fields().isEmpty()
          && handler.fields().stream().map(Binding::field).noneMatch(FIELDS::contains)) {
        String message =
            "a handler for 'Trace' has every emit recorded and sent to it, and this one reads no field of such a record; rename it";
        findings.add(
            new Site(handler.span(), handler)
                .finding(Code.ACCIDENTAL_TRACE, Severity.WARNING, handler.span(), message));
      }
    }
    return findings;
  }
}
