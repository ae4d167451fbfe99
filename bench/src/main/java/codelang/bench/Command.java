package codelang.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A command line, where it runs, and what it adds to the environment. No shell is involved. */
public record Command(Path directory, List<String> words, Map<String, String> environment) {
  private static final int TIMEOUT_SECONDS = 600;

  /** Each word is the {@code toString} of its argument, so paths and numbers will do. */
  public static Command in(Path directory, Object... words) {
    return new Command(directory, Arrays.stream(words).map(Object::toString).toList(), Map.of());
  }

  /** A command that runs in the directory of {@code file}. */
  public static Command beside(Path file, Object... words) {
    return in(file.resolveSibling(""), words);
  }

  public Command with(String variable, Object value) {
    var extended = new HashMap<>(environment);
    extended.put(variable, value.toString());
    return new Command(directory, words, Map.copyOf(extended));
  }

  /** This command as the last arguments of another. */
  Command under(Object... wrapper) {
    var all = new ArrayList<>(in(directory, wrapper).words());
    all.addAll(words);
    return new Command(directory, List.copyOf(all), environment);
  }

  /** Runs to the end and returns the standard output. Any status but 0 is an exception. */
  public String run() throws IOException, InterruptedException {
    Path output = Files.createTempFile("code-bench", ".out");
    Path errors = Files.createTempFile("code-bench", ".err");
    try {
      var builder = new ProcessBuilder(words).directory(directory.toFile());
      // Only the suite that times builds wants a resident compiler, and it stops its own.
      builder.environment().put("CODE_SERVER", "0");
      builder.environment().putAll(environment);
      Process process =
          builder.redirectOutput(output.toFile()).redirectError(errors.toFile()).start();
      process.getOutputStream().close();
      if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        throw new IOException(this + " did not finish in " + TIMEOUT_SECONDS + " s");
      }
      if (process.exitValue() != 0) {
        String complaint = Files.readString(errors, UTF_8).strip();
        throw new IOException(this + " ended with " + process.exitValue() + ": " + complaint);
      }
      return Files.readString(output, UTF_8);
    } finally {
      Files.delete(output);
      Files.delete(errors);
    }
  }

  @Override
  public String toString() {
    return "`" + String.join(" ", words) + "`";
  }
}
