package codelang.compiler.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description = "Remove an installed module and its entry in the lock.",
    customSynopsis = "code uninstall <name>")
final class UninstallCommand implements Callable<Integer> {
  private final Session session;

  @Parameters(paramLabel = "<name>", description = "The module.")
  private String name = "";

  UninstallCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException {
    InstallCommand.installer(session).uninstall(name);
    return 0;
  }
}
