package codelang.compiler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import codelang.compiler.cache.Cache;
import codelang.compiler.cache.SafeFiles;
import codelang.compiler.coverage.Coverage;
import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.driver.Build;
import codelang.compiler.driver.BuildOptions;
import codelang.compiler.driver.EntryPoint;
import codelang.compiler.driver.Reporter;
import codelang.compiler.driver.Scratch;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One file of {@code code test}: built in this JVM, run as a child, and judged. */
final class Fixture {
  /**
   * How every file is run.
   *
   * @param timeout in seconds
   * @param coverage where the counts of statements go, if they are wanted
   */
  record Settings(double timeout, boolean optimised, @Nullable Coverage coverage) {}

  /**
   * Whether the file passed, what is shown under its name, and how long it took to build and run.
   */
  record Result(Path file, boolean passed, String detail, Duration elapsed) {}

  /** It makes an assert that fails unexamined in a handler end the program. */
  private static final String TEST_VARIABLE = "CODE_TEST";

  /**
   * The statuses of a program that a fault, or the kernel for want of memory or time, has ended.
   */
  private static final Map<Integer, String> CRASHES =
      Map.of(
          132, "SIGILL", 133, "SIGTRAP", 134, "SIGABRT", 135, "SIGBUS", 136, "SIGFPE", 137,
          "SIGKILL", 139, "SIGSEGV", 152, "SIGXCPU", 159, "SIGSYS");

  private static final int START_ATTEMPTS = 10;

  private final Session session;
  private final Cache cache;
  private final Path file;
  private final Settings settings;
  private final Expectation expectation;
  private final StringWriter messages = new StringWriter();
  private final long started = System.nanoTime();

  Fixture(Session session, Cache cache, Path file, Settings settings) {
    this.session = session.withErr(new PrintWriter(messages));
    this.cache = cache;
    this.file = file;
    this.settings = settings;
    expectation = Expectation.of(file, session.environment().directory());
  }

  Result run() throws InterruptedException {
    try (var scratch = Scratch.forPrograms(session.environment(), cache)) {
      return buildAndExecute(scratch.directory());
    } catch (RefusedException | IOException | RuntimeException problem) {
      Main.report(session, problem);
      // A missing C compiler is not the failure that a fail_ file is there to show.
      return problem instanceof RefusedException refusal
          ? judgeRefusal(refusal)
          : result(false, messages.toString());
    }
  }

  private Result buildAndExecute(Path directory)
      throws IOException, InterruptedException, RefusedException {
    EntryPoint entry = EntryPoint.find(session.environment(), file.toString());
    Build build =
        session.startBuild(
            BuildOptions.executable(entry, !settings.optimised(), false, null),
            new Reporter(session.err(), false, false));
    Coverage coverage = settings.coverage();
    Path program = directory.resolve("program");
    SafeFiles.replace(program, build.make(program, cache, coverage != null).content(), true);

    ProcessBuilder command = session.environment().process(List.of(program.toString()));
    command.environment().put(TEST_VARIABLE, "1");
    if (coverage == null) {
      return execute(command);
    }
    Path counts = Files.createFile(directory.resolve("counts"));
    command.environment().put(Coverage.VARIABLE, counts.toString());
    Result result = execute(command);
    coverage.add(build.program(), new String(Files.readAllBytes(counts), UTF_8));
    return result;
  }

  private Result execute(ProcessBuilder command) throws IOException, InterruptedException {
    Process child = start(command);
    child.getOutputStream().close();
    var out = new Capture(child.getInputStream());
    var err = new Capture(child.getErrorStream());
    if (!child.waitFor((long) (settings.timeout() * 1000), TimeUnit.MILLISECONDS)) {
      child.descendants().forEach(ProcessHandle::destroyForcibly);
      child.toHandle().destroyForcibly();
      String seconds = BigDecimal.valueOf(settings.timeout()).stripTrailingZeros().toPlainString();
      return result(false, "timed out after " + seconds + " s\n" + messages + err.text());
    }
    return judge(child.exitValue(), out.text(), messages + err.text());
  }

  /**
   * A child that another thread started while this file was being written holds it open for a
   * moment, and until then the kernel refuses to run it.
   */
  private Process start(ProcessBuilder command) throws IOException, InterruptedException {
    for (int attempt = 1; ; attempt++) {
      try {
        return session.environment().spawner().start(command);
      } catch (IOException e) {
        if (attempt == START_ATTEMPTS) {
          throw e;
        }
        Thread.sleep(10L * attempt);
      }
    }
  }

  private Result judge(int status, String out, String err) {
    String warnings = Reports.warnings(err);
    if (status == 0) {
      return expectation.mustFail()
          ? result(false, "ran to the end, but `fail_` says it should not have\n" + warnings)
          : result(true, warnings);
    }
    String error = Reports.withoutWarnings(err);
    String said = error.isBlank() ? out : error;
    String signal = CRASHES.get(status);
    if (signal != null) {
      return result(false, "crashed with " + signal + "\n" + warnings + said);
    }
    String shown = said.isBlank() ? "no output (exit status: " + status + ")" : said;
    return judgeFailure(List.of(Reports.lastMessage(said)), warnings, shown);
  }

  private Result judgeRefusal(RefusedException refusal) {
    String err = messages.toString();
    return judgeFailure(
        refusal.diagnostics().stream()
            .filter(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)
            .map(Diagnostic::message)
            .toList(),
        Reports.warnings(err),
        Reports.withoutWarnings(err));
  }

  private Result judgeFailure(List<String> reasons, String warnings, String shown) {
    if (!expectation.mustFail()) {
      return result(false, warnings + shown);
    }
    return expectation
        .objectionTo(reasons)
        .map(objection -> result(false, objection + "\n" + warnings + shown))
        .orElseGet(() -> result(true, warnings));
  }

  private Result result(boolean passed, String detail) {
    Duration elapsed = Duration.ofNanos(System.nanoTime() - started);
    return new Result(file, passed, detail.stripTrailing(), elapsed);
  }
}
