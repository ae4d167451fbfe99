package codelang.compiler.cli;

import codelang.compiler.driver.Failure;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Print a completion script for bash or zsh.")
final class CompletionCommand implements Callable<Integer> {
  private final Session session;

  @Option(
      names = "--name",
      paramLabel = "<name>",
      description = "The name under which the command is installed (default: code).")
  private String name = "code";

  CompletionCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    if (!name.matches("\\w[\\w.-]*")) {
      throw new Failure("--name takes letters, digits, '_', '.' and '-', not '" + name + "'");
    }
    session.out().print(AutoComplete.bash(name, Commands.all(session)));
    return 0;
  }
}
