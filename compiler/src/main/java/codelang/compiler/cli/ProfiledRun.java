package codelang.compiler.cli;

import codelang.compiler.cache.Cache;
import codelang.compiler.cache.SafeFiles;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.driver.Build;
import codelang.compiler.driver.Environment;
import codelang.compiler.driver.Outputs;
import codelang.compiler.driver.Scratch;
import codelang.compiler.driver.Symboliser;
import codelang.compiler.profile.Profile;
import codelang.compiler.profile.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * {@code code run --profile}. There is a report to make afterwards, so the program is a child of
 * the JVM, which the launcher gives the caller's streams and shares with no other command.
 */
final class ProfiledRun {
  /** Ctrl-C reaches the program by itself. One that outlasts this was not sent the signal. */
  private static final long GRACE_SECONDS = 3;

  private final Session session;
  private final Environment environment;
  private final Build build;
  private final Path output;

  ProfiledRun(Session session, Build build, String output) {
    this.session = session;
    this.environment = session.environment();
    this.build = build;
    this.output = environment.resolve(output);
  }

  /** Returns the program's status. It is linked as if to live at {@code place}. */
  int run(Path place, List<String> arguments) throws IOException, RefusedException {
    Symboliser symboliser = build.symboliser();
    Path directory;
    byte[] content;
    try (Cache cache = session.openCache()) {
      content = build.make(place, cache).content();
      outputs("").check(build.filesRead());
      directory = Scratch.newProgramDirectory(environment, cache);
    }
    var reported = new CompletableFuture<Void>();
    try {
      Path executable = directory.resolve("program");
      Path samples = Files.createFile(directory.resolve("samples"));
      SafeFiles.replace(executable, content, true);
      int status = sample(executable, arguments, samples, reported);
      Samples taken = Samples.read(samples);
      var profile =
          new Profile(build.program(), taken, symboliser.locate(executable, taken.addresses()));
      session.err().print(profile.summary());
      session.err().flush();
      outputs(profile.folded()).publish(build.filesRead());
      return status;
    } finally {
      try {
        SafeFiles.delete(directory);
      } finally {
        reported.complete(null);
      }
    }
  }

  private Outputs outputs(String folded) {
    var outputs = new Outputs(environment);
    outputs.add(output, folded);
    return outputs;
  }

  /** A server is ended by a signal, which must then wait for the report. */
  private int sample(
      Path executable, List<String> arguments, Path samples, CompletableFuture<Void> reported)
      throws IOException {
    var command = new ArrayList<>(List.of(executable.toString()));
    command.addAll(arguments);
    ProcessBuilder description = environment.process(command).inheritIO();
    description.environment().put(Samples.VARIABLE, samples.toString());
    Process program = environment.spawner().start(description);
    Runnable onSignal =
        () -> {
          program
              .onExit()
              .completeOnTimeout(program, GRACE_SECONDS, TimeUnit.SECONDS)
              .join()
              .destroy();
          reported.join();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(onSignal));
    return program.onExit().join().exitValue();
  }
}
