package codelang.compiler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/** A command that a test looks at while it runs. Closing it ends it. */
public final class Running implements AutoCloseable {
  /** Ends a wait that will never be over. It is no measure of speed. */
  private static final Duration DEADLINE = Duration.ofMinutes(4);

  private final Process process;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  public Running(Workspace workspace, String... command) {
    process = workspace.start(command);
  }

  public static void await(String what, BooleanSupplier condition) {
    Instant deadline = Instant.now().plus(DEADLINE);
    try {
      while (!condition.getAsBoolean()) {
        if (Instant.now().isAfter(deadline)) {
          throw new AssertionError("waited in vain for " + what);
        }
        Thread.sleep(20);
      }
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** Returns its standard output so far. */
  public String out() {
    return collect(process.getInputStream(), out);
  }

  public String err() {
    return collect(process.getErrorStream(), err);
  }

  public Outcome finish() {
    await("the command to end", () -> !process.isAlive());
    return new Outcome(process.exitValue(), out(), err());
  }

  private static String collect(InputStream stream, ByteArrayOutputStream kept) {
    try {
      kept.write(stream.readNBytes(stream.available()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return kept.toString(UTF_8);
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
