package codelang.compiler.cli;

import codelang.codegen.pass.Workers;
import codelang.compiler.diagnostic.DiagnosticRenderer;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.driver.Environment;
import codelang.compiler.driver.Failure;
import codelang.compiler.driver.Installation;
import codelang.compiler.driver.Jobs;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one command, and turns whatever goes wrong into a message and status 1. */
public final class Main {
  private static final String SETTING = "code.";

  private Main() {}

  /** The launcher calls this, with the settings of an {@link Invocation} as properties. */
  public static void main(String[] arguments) throws IOException {
    var settings = new HashMap<String, String>();
    for (String name : System.getProperties().stringPropertyNames()) {
      if (name.startsWith(SETTING)) {
        settings.put(name.substring(SETTING.length()), System.getProperty(name));
      }
    }
    var variables = new HashMap<>(System.getenv());
    // The launcher changed the locale for the JVM's sake. Children get the user's.
    variables.compute("LC_ALL", (name, changed) -> settings.get("locale"));
    var environment = new Environment(Path.of("").toAbsolutePath(), variables);
    var installation = Installation.at(environment.resolve(settings.getOrDefault("home", "")));
    var out = new FileOutputStream(FileDescriptor.out);
    var err = new FileOutputStream(FileDescriptor.err);
    var invocation = new Invocation(installation, environment, settings, List.of(arguments));
    System.exit(invocation.run(System.in, out, err));
  }

  /** Runs a command line to its end and returns its status. An interrupt cancels it. */
  public static int run(Session session, List<String> arguments) {
    int status = 1;
    try (var command = new Jobs<Integer>(1, Workers::deepThread)) {
      command.add(() -> attempt(session, arguments));
      status = command.get(0);
    } catch (IOException | OutOfMemoryError e) {
      report(session, e);
    }
    if (session.out().checkError()) {
      session.err().println("error: cannot write to standard output");
      status = 1;
    }
    session.err().flush();
    return status;
  }

  private static int attempt(Session session, List<String> arguments) {
    try {
      return dispatch(session, arguments);
    } catch (Exception | Error problem) {
      report(session, problem);
      return 1;
    }
  }

  private static int dispatch(Session session, List<String> arguments) throws Exception {
    if (arguments.isEmpty()) {
      session.err().print(HelpCommand.text(null, session));
      return 1;
    }
    String name =
        switch (arguments.get(0)) {
          case "-h", "--help" -> "help";
          case "-v", "--version" -> "version";
          default -> arguments.get(0);
        };
    CommandLine parser = Commands.find(name, session);
    if (parser == null) {
      throw HelpCommand.unknown(name);
    }
    List<String> rest = arguments.subList(1, arguments.size());
    if (asksForHelp(rest) || parser.parseArgs(rest.toArray(new String[0])).isUsageHelpRequested()) {
      session.out().print(HelpCommand.text(name, session));
      return 0;
    }
    Callable<Integer> command = parser.getCommand();
    return command.call();
  }

  /** Help wins over any mistake beside it. The launcher keeps a program's own arguments back. */
  private static boolean asksForHelp(List<String> arguments) {
    List<String> options =
        arguments.contains("--") ? arguments.subList(0, arguments.indexOf("--")) : arguments;
    return options.contains("-h") || options.contains("--help");
  }

  /** Prints what went wrong. */
  static void report(Session session, Throwable problem) {
    PrintWriter err = session.err();
    if (problem instanceof RefusedException refused) {
      err.print(new DiagnosticRenderer(session.colour()).render(refused.diagnostics()));
    } else if (problem instanceof UnmatchedArgumentException unmatched) {
      err.println("unknown argument '" + unmatched.getUnmatched().get(0) + "'");
    } else if (problem instanceof Failure || problem instanceof ParameterException) {
      err.println(problem.getMessage());
    } else if (problem instanceof UncheckedIOException && problem.getCause() != null) {
      report(session, problem.getCause());
    } else if (problem instanceof IOException e) {
      err.println(Failure.of(e).getMessage());
    } else if (problem instanceof InvalidPathException e) {
      err.println("error: '" + e.getInput() + "' cannot be a file name: " + e.getReason());
    } else if (problem instanceof OutOfMemoryError) {
      err.println("error: out of memory");
    } else {
      err.println("internal error: " + problem);
      if (session.environment().isOn("CODE_VERIFY")) {
        problem.printStackTrace(err);
      } else {
        err.println("This is a fault in `code`. CODE_VERIFY=1 shows where; please report it.");
      }
    }
    if (problem instanceof ParameterException e) {
      for (String line : e.getCommandLine().getCommandSpec().usageMessage().customSynopsis()) {
        err.println("usage: " + line);
      }
    }
  }
}
