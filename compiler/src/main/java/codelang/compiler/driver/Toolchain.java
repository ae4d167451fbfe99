package codelang.compiler.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import codelang.compiler.cache.Survey;
import codelang.compiler.platform.Platform;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds and runs the user's C tools, always by argument list and never through a shell. It notes
 * every path that decided which tool ran. Threads may share it.
 */
final class Toolchain {
  /** How a tool ended, with what it wrote. */
  record Result(int status, String output) {
    boolean failed() {
      return status != 0;
    }
  }

  /** A status above this tells of a signal. */
  private static final int SIGNALLED = 128;

  private final Environment environment;
  private final Reporter reporter;
  private final Survey survey;
  private final Platform platform;
  private final boolean isNative;
  private final Map<Tool, String> identities = new ConcurrentHashMap<>();

  Toolchain(Environment environment, Reporter reporter, Survey survey, Platform platform) {
    this.environment = environment;
    this.reporter = reporter;
    this.survey = survey;
    this.platform = platform;
    isNative = platform.isNative();
  }

  Platform platform() {
    return platform;
  }

  /** Returns {@code CFLAGS} without the options that write a rule for make, which are ours. */
  List<String> compilerFlags() {
    return Flags.withoutRules(flags("CFLAGS"));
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
              .forEach(word -> places.addAll(environment.candidates(word)));
          return platform.name() + words(tool) + stamps(places) + identity(words(tool));
        });
  }

  /** Returns a text that changes with the files that {@code flags} name. */
  String identity(List<String> flags) {
    return stamps(PathFlags.files(flags, environment));
  }

  /** Returns a text that changes with these files. */
  String stamps(List<Path> paths) {
    var text = new StringBuilder();
    for (Path path : paths) {
      survey.look(path).ifPresent(stamp -> text.append(' ').append(stamp.text()));
    }
    return text.toString();
  }

  /** Runs a tool that has to succeed, and passes on what it says. */
  void require(Tool tool, List<String> arguments, Path directory) throws IOException {
    accept(tool, run(tool, arguments, directory));
  }

  /** Passes on what a tool said, as a failure if it failed. */
  void accept(Tool tool, Result result) {
    if (result.failed()) {
      String heading = "error: '" + String.join(" ", words(tool)) + "' failed";
      String report =
          (heading + " with status " + result.status() + "\n" + result.output()).strip();
      String help =
          "\nhelp: building for " + platform.phrase() + " needs " + platform.compilerPackages();
      throw new Failure(isNative || tool != Tool.CC ? report : report + help);
    }
    reporter.relay(result.output());
  }

  Result run(Tool tool, List<String> arguments, Path directory) throws IOException {
    return finish(tool, prepare(tool, arguments, directory).redirectErrorStream(true), UTF_8);
  }

  /** Returns what a tool says of itself, in English. A tool that cannot say is no error. */
  String describe(Tool tool, List<String> arguments, Path directory) throws IOException {
    ProcessBuilder process = prepare(tool, arguments, directory).redirectErrorStream(true);
    process.environment().put("LC_ALL", "C");
    Result result = finish(tool, process, UTF_8);
    if (result.status() > SIGNALLED) {
      accept(tool, result);
    }
    return result.output();
  }

  /** Runs a tool for its standard output alone, in which each character stands for one byte. */
  Result query(Tool tool, List<String> arguments) throws IOException {
    ProcessBuilder process = prepare(tool, arguments, environment.directory());
    return finish(tool, process.redirectError(ProcessBuilder.Redirect.DISCARD), ISO_8859_1);
  }

  /** Returns the text of what has been read a byte to a character. */
  static String decode(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  private ProcessBuilder prepare(Tool tool, List<String> arguments, Path directory) {
    identity(tool);
    var command = new ArrayList<>(words(tool));
    String program = command.get(0);
    Path file = environment.findProgram(program).orElseThrow(() -> missing(tool, program));
    command.set(0, file.toString());
    command.addAll(tool == Tool.CC ? platform.adapt(arguments) : arguments);
    reporter.command(command);
    return environment.process(command).directory(directory.toFile());
  }

  private Result finish(Tool tool, ProcessBuilder builder, Charset charset) throws IOException {
    Process process;
    try {
      process = environment.spawner().start(builder);
    } catch (IOException e) {
      throw missing(tool, words(tool).get(0));
    }
    try {
      process.getOutputStream().close();
      var output = new String(process.getInputStream().readAllBytes(), charset);
      return new Result(process.waitFor(), output);
    } catch (InterruptedException e) {
      throw Jobs.interrupted();
    } finally {
      process.destroy();
    }
  }

  /** Returns the command that the user gave for a tool. */
  List<String> words(Tool tool) {
    List<String> words = new ArrayList<>(flags(tool.name()));
    // The compiler behind a wrapper may be a relative path too.
    words.replaceAll(
        word ->
            word.contains("/") && !word.startsWith("-") && Files.exists(environment.resolve(word))
                ? environment.resolve(word).toString()
                : word);
    if (!words.isEmpty()) {
      return words;
    }
    return List.of(isNative ? tool.usualCommand() : platform.crossTool(tool.gnuName()));
  }

  private Failure missing(Tool tool, String command) {
    return isNative || tool != Tool.CC
        ? tool.missing(command)
        : tool.missing(command, platform.compilerPackages());
  }
}
