package codelang.compiler.cli;

import java.util.ResourceBundle;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(description = "Print the version.")
final class VersionCommand implements Callable<Integer> {
  private final Session session;

  VersionCommand(Session session) {
    this.session = session;
  }

  /** Returns the project's version, which Maven writes into a resource. */
  static String number() {
    return ResourceBundle.getBundle("codelang.compiler.cli.version").getString("version");
  }

  @Override
  public Integer call() {
    session.out().println("Code v" + number());
    return 0;
  }
}
