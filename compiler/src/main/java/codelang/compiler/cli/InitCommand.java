package codelang.compiler.cli;

import codelang.compiler.driver.Failure;
import codelang.compiler.driver.Outputs;
import codelang.compiler.driver.Quoting;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Start a new project.")
final class InitCommand implements Callable<Integer> {
  private static final String PROGRAM =
      """
      link "console" as term

      Greet { who } =>
          return Greeting { text = "Hello, $who!" }

      emit Greet { who = "world" } to this get { text }
      emit Print { value = text } to term
      """;

  private final Session session;

  @Parameters(arity = "0..1", paramLabel = "<dir>", description = "Where to put it (default: .).")
  private String directory = "";

  InitCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() {
    var files = new LinkedHashMap<Path, String>();
    files.put(Path.of(directory, "main.code"), PROGRAM);
    files.put(Path.of(directory, ".code/lock.json"), "{\"modules\": {}}\n");
    files.put(Path.of(directory, ".gitignore"), ".code/modules/\nbuild/\n");

    var outputs = new Outputs(session.environment());
    files.forEach(
        (name, text) -> {
          Path file = session.environment().directory().resolve(name);
          if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new Failure("'" + name + "' already exists — leaving it alone");
          }
          outputs.add(file, text);
        });
    outputs.publish(List.of());
    files.keySet().forEach(name -> session.out().println("created " + name));
    String path = directory.startsWith("-") ? "./" + directory : directory;
    String where = path.isEmpty() ? "" : " " + Quoting.shell(List.of(path));
    session.out().println("\nRun it with: code run" + where);
    return 0;
  }
}
