package codelang.compiler.cli;

import codelang.compiler.check.Analysis;
import codelang.compiler.check.Finding;
import codelang.compiler.check.FindingsJson;
import codelang.compiler.diagnostic.DiagnosticRenderer;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.driver.Failure;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Look for mistakes in a program without running it.")
final class CheckCommand implements Callable<Integer> {
  private final Session session;

  @Mixin private ProgramPath program = new ProgramPath();

  @Option(names = "--json", description = "Print JSON on a terminal too.")
  private boolean json;

  @Mixin WatchOption watch = new WatchOption();

  CheckCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws RefusedException {
    List<Finding> findings = json || !session.outIsTerminal() ? printJson() : printText();
    return findings.stream().anyMatch(Finding::isError) ? 1 : 0;
  }

  private List<Finding> printText() throws RefusedException {
    List<Finding> findings = check();
    var diagnostics = findings.stream().map(f -> f.toDiagnostic(f.severity())).toList();
    session.err().print(new DiagnosticRenderer(session.colour()).render(diagnostics));
    return findings;
  }

  private List<Finding> printJson() {
    List<Finding> findings;
    try {
      findings = check();
    } catch (Failure e) {
      findings = List.of(Finding.fatal(Finding.Code.INPUT_ERROR, e.getMessage()));
    } catch (RefusedException e) {
      findings = Finding.loadErrors(e);
    }
    session.out().print(FindingsJson.render(findings));
    return findings;
  }

  private List<Finding> check() throws RefusedException {
    return new Analysis(program.load(session.environment())).findings();
  }
}
