package codelang.compiler.cli;

import codelang.codegen.emit.Templates;
import org.stringtemplate.v4.ST;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The manual page, written in roff from picocli's model of the commands. */
final class ManPage {
  private record Argument(String name, String description) {}

  private ManPage() {}

  static String render(CommandLine root) {
    var templates = new Templates(ManPage.class, "ManPage.stg");
    ST page = templates.of("page").add("version", VersionCommand.number());
    for (CommandLine command : root.getSubcommands().values()) {
      CommandSpec spec = command.getCommandSpec();
      ST section =
          templates
              .of("command")
              .add("synopsis", roff(command.getHelp().synopsis(0)))
              .add("description", roff(spec.usageMessage().description()))
              .add("footer", roff(spec.usageMessage().footer()));
      for (ArgSpec argument : spec.args()) {
        if (!argument.hidden() && !(argument instanceof OptionSpec option && option.usageHelp())) {
          section.add(
              "arguments", new Argument(roff(name(argument)), roff(argument.description())));
        }
      }
      page.add("commands", section);
    }
    return page.render();
  }

  private static String name(ArgSpec argument) {
    if (argument instanceof OptionSpec option) {
      String value = option.arity().max() == 0 ? "" : " " + option.paramLabel();
      return String.join(", ", option.names()) + value;
    }
    return argument.paramLabel();
  }

  /** Returns one line of text in which nothing is a request or an escape. */
  private static String roff(String... lines) {
    String text = String.join(" ", lines).replace("%n", " ").replaceAll("\\s+", " ").strip();
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-");
  }
}
