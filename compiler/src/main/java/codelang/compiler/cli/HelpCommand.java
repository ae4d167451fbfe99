package codelang.compiler.cli;

import codelang.compiler.diagnostic.Spelling;
import codelang.compiler.driver.Failure;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List the commands, or explain one.")
final class HelpCommand implements Callable<Integer> {
  private final Session session;

  @Parameters(arity = "0..1", paramLabel = "<command>", description = "The command to explain.")
  private @Nullable String command;

  @Option(names = "--man", description = "Print the manual page, in roff.")
  private boolean man;

  HelpCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    session.out().print(man ? ManPage.render(Commands.all(session)) : text(command, session));
    return 0;
  }

  /** Returns the help of one command, or with null the list of them all. */
  static String text(@Nullable String command, Session session) {
    CommandLine all = Commands.all(session);
    CommandLine subject = command == null ? all : all.getSubcommands().get(command);
    if (subject == null) {
      throw unknown(String.valueOf(command));
    }
    return subject.getUsageMessage(Ansi.OFF);
  }

  static Failure unknown(String command) {
    String meant =
        command.endsWith(".code") ? "run " + command : Spelling.nearest(command, Commands.NAMES);
    return new Failure(
        ("unknown command '" + command + "' — run `code --help`")
            + (meant == null ? "" : "; did you mean `code " + meant + "`?"));
  }
}
