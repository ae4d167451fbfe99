package codelang.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/**
 * A directory and an environment in which a test builds and runs programs. The IR verifier and the
 * leak check are on, the resident compiler is off, and {@code build/bin} is first on the {@code
 * PATH}. It is immutable: {@link #with} and its like return another view of the same files.
 */
public final class Workspace {
  /** Ends a hung child. It is no measure of speed. */
  private static final long DEADLINE_SECONDS = 300;

  private final Path directory;
  private final Map<String, String> variables;

  /** Works in {@code directory}, usually a {@code @TempDir}. */
  public Workspace(Path directory) {
    this(unchecked(directory::toRealPath), defaultVariables(directory));
  }

  private Workspace(Path directory, Map<String, String> variables) {
    this.directory = directory;
    this.variables = Map.copyOf(variables);
  }

  private static Map<String, String> defaultVariables(Path directory) {
    var variables = new HashMap<String, String>();
    variables.put("PATH", Checkout.BUILD.resolve("bin") + ":" + System.getenv("PATH"));
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    variables.put("HOME", directory.toString());
    variables.put("XDG_RUNTIME_DIR", directory.toString());
    variables.put("LC_ALL", "C.UTF-8");
    variables.put("CODE_CACHE_DIR", Checkout.CACHE.toString());
    variables.put("CODE_CHECK_LEAKS", "1");
    variables.put("CODE_SERVER", "0");
    variables.put("CODE_VERIFY", "1");
    return variables;
  }

  /** Sets an environment variable. */
  public Workspace with(String name, String value) {
    var changed = new HashMap<>(variables);
    changed.put(name, value);
    return new Workspace(directory, changed);
  }

  /** Builds with this C compiler, and skips the test if the machine lacks it. */
  public Workspace compiler(String name) {
    return needs(name).with("CC", name);
  }

  /** Builds under ASan and UBSan. Tests that use these very flags share one compiled runtime. */
  public Workspace sanitized() {
    return with("CFLAGS", "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all");
  }

  /** Skips the test unless every one of these programs is on the {@code PATH}. */
  public Workspace needs(String... programs) {
    for (String program : programs) {
      assumeTrue(
          Arrays.stream(variables.getOrDefault("PATH", "").split(":"))
              .anyMatch(entry -> Files.isExecutable(Path.of(entry, program))),
          program + " is not installed");
    }
    return this;
  }

  /** Changes the working directory, which is made if need be. */
  public Workspace in(String name) {
    Path real = unchecked(() -> Files.createDirectories(path(name)).toRealPath());
    return new Workspace(real, variables);
  }

  public Path path(String name) {
    return directory.resolve(name);
  }

  public Workspace write(String name, String text) {
    return write(name, text.getBytes(UTF_8));
  }

  public Workspace write(String name, byte[] content) {
    unchecked(() -> Files.createDirectories(path(name).getParent()));
    unchecked(() -> Files.write(path(name), content));
    return this;
  }

  public String read(String name) {
    return unchecked(() -> Files.readString(path(name)));
  }

  /** Copies here what is in a directory of the checkout, such as {@code samples/hello}. */
  public Workspace copy(String from) {
    Path root = Checkout.ROOT.resolve(from);
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = directory.resolve(root.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  /** Runs {@code code} in this JVM. {@code code run} needs the launcher: use {@link #launch}. */
  public Outcome code(String... arguments) {
    return ServiceLoader.load(CodeCommand.class, CodeCommand.class.getClassLoader())
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("the compiler is not on the class path"))
        .run(directory, variables, List.of(arguments));
  }

  /** Runs {@code build/bin/code}, which costs a JVM. */
  public Outcome launch(String... arguments) {
    return exec(join(List.of(Checkout.LAUNCHER.toString()), arguments));
  }

  /** Builds {@code source} as {@code main.code}, which must succeed, into {@code ./program}. */
  public Workspace build(String source, String... options) {
    write("main.code", source);
    code(join(List.of("build", "main.code", "-o", "program"), options)).succeeds();
    return this;
  }

  /** Builds {@code source} and runs it. */
  public Outcome run(String source, String... options) {
    return build(source, options).exec("./program");
  }

  /** Runs {@code source} optimised and with {@code --debug}; status and output must agree. */
  public Outcome runBothWays(String source) {
    Outcome debug = run(source, "--debug");
    Outcome optimised = run(source);
    assertThat(List.of(optimised.status(), optimised.out()))
        .as("optimised against --debug, which wrote:%n%s%n%s", optimised.err(), debug.err())
        .isEqualTo(List.of(debug.status(), debug.out()));
    return optimised;
  }

  public Outcome shell(String script) {
    return exec("sh", "-c", script);
  }

  /** Runs a program with empty input. */
  public Outcome exec(String... command) {
    return feed("", command);
  }

  /** Runs a program with this text as its input. */
  public Outcome feed(String input, String... command) {
    Outcome outcome = attempt(input, command);
    // Another test's new child can hold a program open for a moment after this JVM wrote it.
    for (int i = 0;
        i < 100 && outcome.status() == 126 && outcome.err().contains("file busy");
        i++) {
      outcome = attempt(input, command);
    }
    return outcome;
  }

  private Outcome attempt(String input, String... command) {
    Process process = start(command);
    FutureTask<String> out = collect(process.getInputStream());
    FutureTask<String> err = collect(process.getErrorStream());
    try {
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      } catch (IOException e) {
        // The program ended without reading it all, which its outcome shows.
      }
      if (!process.waitFor(DEADLINE_SECONDS, TimeUnit.SECONDS)) {
        throw new TimeoutException();
      }
      return new Outcome(
          process.exitValue(),
          out.get(DEADLINE_SECONDS, TimeUnit.SECONDS),
          err.get(DEADLINE_SECONDS, TimeUnit.SECONDS));
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      throw new AssertionError(String.join(" ", command) + " did not finish", e);
    }
  }

  /** Starts a program, such as a server, that the caller must end. */
  public Process start(String... command) {
    // Through env, because Java would search its own PATH and not the workspace's.
    var builder = new ProcessBuilder(join(List.of("env"), command)).directory(directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(variables);
    return unchecked(builder::start);
  }

  private static FutureTask<String> collect(InputStream stream) {
    var text = new FutureTask<>(() -> new String(stream.readAllBytes(), UTF_8));
    var reader = new Thread(text);
    reader.setDaemon(true);
    reader.start();
    return text;
  }

  private static String[] join(List<String> first, String[] rest) {
    var words = new ArrayList<>(first);
    words.addAll(List.of(rest));
    return words.toArray(String[]::new);
  }

  private static <T> T unchecked(Callable<T> action) {
    try {
      return action.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
