package codelang.compiler.cli;

import codelang.compiler.driver.Failure;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The launcher does this command itself. Only its help and its mistakes come here. */
@Command(
    description = "Show whether the resident compiler is running, or stop it.",
    footer = "%nBuilds start it when they need it, unless CODE_SERVER=0.")
final class ServerCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "status|stop", description = "The default is status.")
  private String action = "";

  @Override
  public Integer call() {
    throw new Failure("unknown argument '" + action + "' — choose status or stop");
  }
}
