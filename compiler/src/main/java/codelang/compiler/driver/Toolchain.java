package codelang.compiler.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import codelang.compiler.cache.Stamp;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds and runs the user's C tools, always by argument list and never through a shell. It
 * remembers every path that decided which tool ran. Threads may share it.
 */
final class Toolchain {
  /** How a tool ended, with what it wrote. */
  record Result(int status, String output) {
    boolean failed() {
      return status != 0;
    }
  }

  private final Environment environment;
  private final Reporter reporter;
  private final Set<Path> consulted = ConcurrentHashMap.newKeySet();
  private final Map<Tool, String> identities = new ConcurrentHashMap<>();

  Toolchain(Environment environment, Reporter reporter) {
    this.environment = environment;
    this.reporter = reporter;
  }

  /** Returns the paths, present or not, on which the choice of tools and their flags rested. */
  Set<Path> consulted() {
    return consulted;
  }

  /** Returns the words of a variable such as {@code CFLAGS}, right in any working directory. */
  List<String> flags(String variable) {
    return PathFlags.anchor(environment.words(variable), environment);
  }

  /** Returns a text that changes when the tool does, a wrapped one ({@code ccache gcc}) too. */
  String identity(Tool tool) {
    return identities.computeIfAbsent(
        tool,
        unused -> {
          var places = new ArrayList<Path>();
          words(tool).stream()
              .filter(word -> !word.startsWith("-"))
              .forEach(word -> places.addAll(candidates(word)));
          return words(tool) + stamps(places);
        });
  }

  /** Returns a text that changes with the files that {@code flags} name. */
  String identity(List<String> flags) {
    return stamps(PathFlags.files(flags, environment));
  }

  private String stamps(List<Path> paths) {
    consulted.addAll(paths);
    var text = new StringBuilder();
    for (Path path : paths) {
      Stamp.of(path).ifPresent(stamp -> text.append(' ').append(stamp.text()));
    }
    return text.toString();
  }

  /** Runs a tool that has to succeed, and passes on what it says. */
  void require(Tool tool, List<String> arguments, Path directory) throws IOException {
    Result result = run(tool, arguments, directory);
    if (result.failed()) {
      String heading = "error: '" + String.join(" ", words(tool)) + "' failed";
      throw new Failure(
          (heading + " with status " + result.status() + "\n" + result.output()).strip());
    }
    reporter.relay(result.output());
  }

  Result run(Tool tool, List<String> arguments, Path directory) throws IOException {
    return finish(tool, prepare(tool, arguments, directory).redirectErrorStream(true));
  }

  /** Runs a tool for what it prints on standard output alone. */
  Result query(Tool tool, List<String> arguments) throws IOException {
    ProcessBuilder process = prepare(tool, arguments, environment.directory());
    return finish(tool, process.redirectError(ProcessBuilder.Redirect.DISCARD));
  }

  private ProcessBuilder prepare(Tool tool, List<String> arguments, Path directory) {
    identity(tool);
    var command = new ArrayList<>(words(tool));
    String program = command.get(0);
    command.set(
        0,
        candidates(program).stream()
            .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
            .findFirst()
            .orElseThrow(() -> tool.missing(program))
            .toString());
    command.addAll(arguments);
    reporter.command(command);
    return environment.process(command).directory(directory.toFile());
  }

  private Result finish(Tool tool, ProcessBuilder builder) throws IOException {
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      throw tool.missing(words(tool).get(0));
    }
    try {
      process.getOutputStream().close();
      var output = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Result(process.waitFor(), output);
    } catch (InterruptedException e) {
      throw new InterruptedIOException("interrupted");
    } finally {
      process.destroy();
    }
  }

  private List<String> words(Tool tool) {
    List<String> words = new ArrayList<>(flags(tool.name()));
    // The compiler behind a wrapper may be a relative path too.
    words.replaceAll(
        word ->
            word.contains("/") && !word.startsWith("-") && Files.exists(environment.resolve(word))
                ? environment.resolve(word).toString()
                : word);
    return words.isEmpty() ? List.of(tool.usualCommand()) : words;
  }

  /** Returns every place where a shell would look for {@code program}. */
  private List<Path> candidates(String program) {
    if (program.contains("/")) {
      return List.of(environment.resolve(program));
    }
    var places = new ArrayList<Path>();
    for (String directory : environment.get("PATH").orElse("/usr/bin:/bin").split(":", -1)) {
      places.add(environment.resolve(directory).resolve(program));
    }
    return places;
  }
}
