package codelang.compiler.cli;

import codelang.compiler.driver.Inspection;
import codelang.compiler.driver.PassChoice;
import codelang.compiler.driver.Reporter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code build} and {@code run} share. */
final class CompileOptions {
  /** Of {@code --release} and {@code --debug}, the later says whether to optimise. */
  boolean debug;

  private boolean isForDebugger;

  @Option(names = "--strict", description = "Refuse the program if `code check` finds an error.")
  boolean strict;

  @Option(
      names = "--link",
      paramLabel = "<mode>",
      description =
          "static or dynamic: whether a link by name means an archive or a shared library.")
  @Nullable String link;

  @Option(names = "--verbose", description = "Print each tool's command line.")
  boolean verbose;

  @Option(names = "--timings", description = "Print how long each phase took.")
  boolean timings;

  @Option(
      names = "--print-after",
      paramLabel = "<pass>",
      split = ",",
      description = "Print the IR on standard error after each run of these passes.")
  private List<String> printed = new ArrayList<>();

  @Option(
      names = "--skip-pass",
      paramLabel = "<pass>",
      split = ",",
      description = "Leave out these optimisations.")
  private List<String> skipped = new ArrayList<>();

  @Option(
      names = {"-r", "--release"},
      description = "Optimise. This is the default.")
  void release(boolean given) {
    debug &= !given;
  }

  @Option(
      names = {"-g", "--debug"},
      description = "Build for a debugger: quickly and unoptimised, unless -r follows.")
  void debug(boolean given) {
    debug |= given;
    isForDebugger |= given;
  }

  Inspection inspection() {
    return isForDebugger ? Inspection.DEBUGGER : Inspection.NONE;
  }

  PassChoice passes() {
    return PassChoice.of(skipped, printed);
  }

  Reporter reporter(Session session) {
    boolean timed = timings || session.environment().isOn("CODE_TIMINGS");
    var reporter = new Reporter(session.err(), verbose, timed);
    if (session.errIsTerminal()) {
      reporter.showProgressLater();
    }
    return reporter;
  }
}
