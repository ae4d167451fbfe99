package codelang.compiler.cli;

import codelang.compiler.install.Catalogue;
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
    // Frameworks read the first number, and refuse a tool that is older than their own needs.
    String compatible = new Catalogue(session.environment()).version();
    session.out().println("Code v" + compatible + " (codelang " + number() + ")");
    return 0;
  }
}
