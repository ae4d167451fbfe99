package codelang.compiler.check;

import codelang.compiler.check.Finding.Code;
import codelang.compiler.check.Finding.Detail;
import codelang.compiler.diagnostic.Diagnostic.Severity;
import codelang.compiler.diagnostic.Spelling;
import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import codelang.compiler.resolve.Target;
import codelang.compiler.resolve.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds an assignment that was meant to update a variable, but made a new one by misspelling it.
 */
final class UnreadVariableCheck extends Scanner {
  private final Map<Variable, Site> introduced = new LinkedHashMap<>();
  private final Set<Variable> read = new HashSet<>();
  private final Comparisons comparisons = new Comparisons();

  private UnreadVariableCheck() {}

  static List<Finding> of(Program program) {
    var check = new UnreadVariableCheck();
    check.scan(program);
    return check.findings();
  }

  @Override
  void statement(Stmt statement, Site site) {
    if (statement instanceof Stmt.Assign assign && isPlainIntroduction(assign)) {
      introduced.put(assign.variable(), site);
    } else if (statement instanceof Stmt.AssignPart assign) {
      read.add(assign.variable());
    } else if (statement instanceof Stmt.Emit emit
        && emit.target() instanceof Target.Address address) {
      read.add(address.variable());
    }
  }

  /** Whether it is a bare {@code x = …}. {@code let x} and {@code link … as x} mean a new name. */
  private static boolean isPlainIntroduction(Stmt.Assign assign) {
    return assign.introduces()
        && !assign.variable().mayChangeType()
        && assign.span().start() == assign.variable().declaration().start();
  }

  @Override
  void expression(Expr expression, Site site) {
    if (expression instanceof Expr.Read use) {
      read.add(use.variable());
    }
  }

  private List<Finding> findings() {
    var findings = new ArrayList<Finding>();
    for (Map.Entry<Variable, Site> entry : introduced.entrySet()) {
      Variable variable = entry.getKey();
      String name = variable.name();
      String meant = read.contains(variable) || name.startsWith("_") ? null : meant(variable);
      if (meant != null) {
        String message = "'" + name + "' is assigned but never read";
        findings.add(
            entry
                .getValue()
                .finding(Code.UNREAD_VARIABLE, Severity.WARNING, variable.declaration(), message)
                .with(Detail.ACTUAL, name)
                .with(Detail.SUGGESTION, meant));
      }
    }
    return findings;
  }

  private @Nullable String meant(Variable variable) {
    int edits = variable.name().length() < 10 ? 1 : 2;
    for (Variable other = variable.previous();
        other != null && comparisons.afford(1);
        other = other.previous()) {
      if (Spelling.isSlipFor(variable.name(), other.name(), edits)) {
        return other.name();
      }
    }
    return null;
  }
}
