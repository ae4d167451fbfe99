package codelang.compiler.cli;

import codelang.compiler.cache.Cache;
import codelang.compiler.cache.Manifest;
import codelang.compiler.cache.SafeFiles;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.driver.Build;
import codelang.compiler.driver.BuildOptions;
import codelang.compiler.driver.EntryPoint;
import codelang.compiler.driver.Inspection;
import codelang.compiler.driver.Reporter;
import codelang.compiler.driver.Scratch;
import codelang.compiler.driver.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Builds a program and prints NUL, {@code k} or {@code t}, and the executable's path. The launcher,
 * which has kept back the program's arguments, then becomes that program. The letter says whether
 * the file is kept in the cache, or is temporary and for the launcher to delete.
 */
@Command(
    description = "Build a program and run it.",
    customSynopsis = "code run [OPTIONS] [<path> [<argument>...]]",
    footer = "%nEvery word after the path goes to the program.")
final class RunCommand implements Callable<Integer> {
  private final Session session;

  @Mixin private ProgramPath program = new ProgramPath();
  @Mixin private CompileOptions compile = new CompileOptions();
  @Mixin WatchOption watch = new WatchOption();

  @Option(names = "--interpret", description = "Accepted, and changes nothing.")
  boolean interpret;

  @Option(
      names = "--profile",
      paramLabel = "<file>",
      description = "Report the hottest handlers and lines, and write folded stacks to this file.")
  private @Nullable String profile;

  /** With a profile the launcher hands over the program's arguments, each after a colon. */
  @Option(names = "--argument", hidden = true)
  private List<String> arguments = new ArrayList<>();

  RunCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException, RefusedException {
    EntryPoint entry = program.find(session.environment());
    Reporter reporter = compile.reporter(session);
    Build build =
        session.startBuild(
            BuildOptions.executable(entry, compile.debug, compile.strict, compile.link)
                .with(compile.passes(), inspection()),
            reporter);
    if (profile != null) {
      return new ProfiledRun(session, build, profile)
          .run(
              Target.EXE.defaultOutput(entry),
              arguments.stream().map(word -> word.substring(1)).toList());
    }
    try (Cache cache = session.openCache()) {
      Optional<Manifest> manifest = session.manifest(cache);
      Path place = manifest.map(Manifest::program).orElse(Target.EXE.defaultOutput(entry));
      byte[] executable = build.make(place, cache).content();
      boolean kept =
          manifest.isPresent()
              && build.isRepeatable()
              && manifest.get().recordRun(build.inputs(), reporter.warnings(), executable);
      if (!kept) {
        place = Scratch.newProgramDirectory(session.environment(), cache).resolve("program");
        SafeFiles.replace(place, executable, true);
      }
      session.out().print((kept ? "\0k" : "\0t") + place);
    }
    return 0;
  }

  /** {@code --debug} here is for a quick build, which showing the variables would slow. */
  private Inspection inspection() {
    return profile != null
        ? Inspection.PROFILER
        : compile.debug ? Inspection.NONE : compile.inspection();
  }
}
