package codelang.compiler.cli;

import codelang.compiler.lsp.Server;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Serve an editor, by the Language Server Protocol.")
final class LspCommand implements Callable<Integer> {
  private final Session session;

  @Option(names = "--stdio", description = "Use standard input and output, as it always does.")
  boolean stdio;

  LspCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    // The protocol's library logs each malformed message, by default with a stack trace.
    System.setProperty("java.util.logging.SimpleFormatter.format", "lsp: %5$s%n");
    return Server.serve(
        session.in(),
        session.out(),
        session.err(),
        ProgramPath.settings(session.environment()),
        VersionCommand.number());
  }
}
