package codelang.compiler.cli;

import java.util.Map;
import java.util.Objects;
import org.stringtemplate.v4.ST;
import org.stringtemplate.v4.STGroupFile;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The manual page, written in roff from picocli's model of the commands. */
final class ManPage {
  private ManPage() {}

  static String render(CommandLine root) {
    var templates =
        new STGroupFile(
            Objects.requireNonNull(ManPage.class.getResource("ManPage.stg")), "UTF-8", '«', '»');
    ST page = templates.getInstanceOf("page").add("version", VersionCommand.number());
    for (CommandLine command : root.getSubcommands().values()) {
      CommandSpec spec = command.getCommandSpec();
      ST section =
          templates
              .getInstanceOf("command")
              .add("synopsis", roff(command.getHelp().synopsis(0)))
              .add("description", roff(spec.usageMessage().description()))
              .add("footer", roff(spec.usageMessage().footer()));
      for (ArgSpec argument : spec.args()) {
        if (!argument.hidden() && !(argument instanceof OptionSpec option && option.usageHelp())) {
          section.add(
              "arguments",
              Map.of("name", roff(name(argument)), "description", roff(argument.description())));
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
