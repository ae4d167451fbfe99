package codelang.compiler.cli;

import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The table of commands. Reading one's annotations takes time, so each is made only on demand. */
final class Commands {
  /** In the order that the help lists them. */
  static final List<String> NAMES =
      List.of(
          "run",
          "build",
          "test",
          "check",
          "format",
          "handlers",
          "lsp",
          "doc",
          "init",
          "install",
          "uninstall",
          "list",
          "cache",
          "server",
          "config",
          "completion",
          "help",
          "version");

  private Commands() {}

  private static @Nullable Callable<Integer> create(String name, Session session) {
    return switch (name) {
      case "run" -> new RunCommand(session);
      case "build" -> new BuildCommand(session);
      case "test" -> new TestCommand(session);
      case "check" -> new CheckCommand(session);
      case "format" -> new FormatCommand(session);
      case "handlers" -> new HandlersCommand(session);
      case "lsp" -> new LspCommand(session);
      case "init" -> new InitCommand(session);
      case "install" -> new InstallCommand(session);
      case "uninstall" -> new UninstallCommand(session);
      case "list" -> new ListCommand(session);
      case "cache" -> new CacheCommand(session);
      case "server" -> new ServerCommand();
      case "config" -> new ConfigCommand(session);
      case "completion" -> new CompletionCommand(session);
      case "doc" -> new DocCommand(session);
      case "help" -> new HelpCommand(session);
      case "version" -> new VersionCommand(session);
      default -> null;
    };
  }

  /** Returns the parser of one command, or null if there is none of that name. */
  static @Nullable CommandLine find(String name, Session session) {
    Callable<Integer> command = create(name, session);
    if (command == null) {
      return null;
    }
    var parser =
        new CommandLine(command).setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
    CommandSpec spec = parser.getCommandSpec().name(name).addOption(helpOption());
    spec.usageMessage().sortOptions(false).abbreviateSynopsis(true);
    return parser;
  }

  /** Returns the whole command line, for the help, the manual page and completion. */
  static CommandLine all(Session session) {
    CommandSpec root = CommandSpec.create().name("code").addOption(helpOption());
    root.addOption(
        OptionSpec.builder("-v", "--version")
            .versionHelp(true)
            .description("Print the version.")
            .build());
    root.usageMessage()
        .customSynopsis("code <command> [options]")
        .description("Compiles Code programs to native executables and libraries.")
        .optionListHeading("%nOptions:%n")
        .commandListHeading("%nCommands:%n")
        .footer("%nRun `code help <command>` for a command's options.");
    var parser = new CommandLine(root);
    for (String name : NAMES) {
      parser.addSubcommand(name, find(name, session));
    }
    return parser;
  }

  private static OptionSpec helpOption() {
    return OptionSpec.builder("-h", "--help")
        .usageHelp(true)
        .description("Show this help.")
        .build();
  }
}
