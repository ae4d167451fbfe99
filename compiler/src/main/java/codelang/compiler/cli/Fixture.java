package codelang.compiler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import codelang.compiler.cache.Cache;
import codelang.compiler.cache.SafeFiles;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.driver.BuildOptions;
import codelang.compiler.driver.EntryPoint;
import codelang.compiler.driver.Environment;
import codelang.compiler.driver.Reporter;
import codelang.compiler.driver.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One file of {@code code test}: built in this JVM, run as a child, and judged. */
final class Fixture {
  /** Whether the file passed, and what is shown under its name. */
  record Verdict(boolean passed, String detail) {}

  /** A warning's first line, with the excerpt and help that follow it. */
  private static final Pattern WARNING =
      Pattern.compile("(?m)^warning:.*\n(?:(?: *-->|[ 0-9]+\\||help:|note:| += ).*\n)*");

  private static final int START_ATTEMPTS = 10;

  private final Session session;
  private final Cache cache;
  private final Path file;
  private final boolean mustFail;
  private final StringWriter messages = new StringWriter();

  Fixture(Session session, Cache cache, Path file) {
    this.session = session.withErr(new PrintWriter(messages));
    this.cache = cache;
    this.file = file;
    this.mustFail = String.valueOf(file.getFileName()).startsWith("fail_");
  }

  Verdict run(double timeout) throws InterruptedException {
    try (var scratch = Scratch.forPrograms(session.environment(), cache)) {
      return execute(build(scratch.directory()), timeout);
    } catch (RefusedException | IOException | RuntimeException problem) {
      Main.report(session, problem);
      // A missing C compiler is not the failure that a fail_ file is there to show.
      return mustFail && problem instanceof RefusedException
          ? new Verdict(true, "")
          : new Verdict(false, messages.toString());
    }
  }

  private Path build(Path directory) throws IOException, RefusedException {
    EntryPoint entry = EntryPoint.find(session.environment(), file.toString());
    Path program = directory.resolve("program");
    byte[] executable =
        session
            .startBuild(
                BuildOptions.executable(entry, false, false, null),
                new Reporter(session.err(), false, false))
            .make(program, cache)
            .content();
    SafeFiles.replace(program, executable, true);
    return program;
  }

  private Verdict execute(Path program, double timeout) throws IOException, InterruptedException {
    Process child = start(program);
    child.getOutputStream().close();
    var out = new Capture(child.getInputStream());
    var err = new Capture(child.getErrorStream());
    if (!child.waitFor((long) (timeout * 1000), TimeUnit.MILLISECONDS)) {
      child.descendants().forEach(ProcessHandle::destroyForcibly);
      child.toHandle().destroyForcibly();
      String seconds = BigDecimal.valueOf(timeout).stripTrailingZeros().toPlainString();
      return new Verdict(false, "timed out after " + seconds + " s\n" + messages + err.text());
    }
    return judge(child.exitValue(), out.text(), messages + err.text());
  }

  /**
   * A child that another thread started while this file was being written holds it open for a
   * moment, and until then the kernel refuses to run it.
   */
  private Process start(Path program) throws IOException, InterruptedException {
    for (int attempt = 1; ; attempt++) {
      try {
        Environment environment = session.environment();
        return environment.spawner().start(environment.process(List.of(program.toString())));
      } catch (IOException e) {
        if (attempt == START_ATTEMPTS) {
          throw e;
        }
        Thread.sleep(10L * attempt);
      }
    }
  }

  private Verdict judge(int status, String out, String err) {
    if ((status != 0) == mustFail) {
      return new Verdict(
          true,
          WARNING.matcher(err).results().map(MatchResult::group).collect(Collectors.joining()));
    }
    if (mustFail) {
      return new Verdict(false, "ran to the end, but `fail_` says it should not have");
    }
    String said = err.isBlank() ? out : err;
    return new Verdict(false, said.isBlank() ? "no output (exit status: " + status + ")" : said);
  }

  /** Reads a child's stream to its end, and keeps the start: a test may print without end. */
  private static final class Capture {
    private static final int MOST_BYTES = 1 << 20;

    /** A process that the child left behind may hold the stream open. */
    private static final long PATIENCE_MILLISECONDS = 2000;

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private final Thread reader;

    Capture(InputStream stream) {
      reader = new Thread(() -> drain(stream));
      reader.setDaemon(true);
      reader.start();
    }

    private void drain(InputStream stream) {
      byte[] chunk = new byte[8192];
      try (stream) {
        for (int count = stream.read(chunk); count >= 0; count = stream.read(chunk)) {
          kept.write(chunk, 0, Math.min(count, MOST_BYTES - kept.size()));
        }
      } catch (IOException e) {
        // What arrived before the stream broke is still worth showing.
      }
    }

    String text() throws InterruptedException {
      reader.join(PATIENCE_MILLISECONDS);
      return kept.toString(UTF_8) + (kept.size() == MOST_BYTES ? "\n… (cut short)\n" : "");
    }
  }
}
