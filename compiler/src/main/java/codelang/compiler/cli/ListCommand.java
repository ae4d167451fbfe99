package codelang.compiler.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
    description = "List the installed and the available modules.",
    customSynopsis = "code list")
final class ListCommand implements Callable<Integer> {
  private final Session session;

  ListCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    InstallCommand.installer(session).list();
    return 0;
  }
}
