package codelang.compiler.cli;

import codelang.compiler.cache.Cache;
import codelang.compiler.cache.Manifest;
import codelang.compiler.cache.SafeFiles;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.driver.Build;
import codelang.compiler.driver.BuildOptions;
import codelang.compiler.driver.EntryPoint;
import codelang.compiler.driver.Reporter;
import codelang.compiler.driver.Scratch;
import codelang.compiler.driver.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Builds a program and prints the executable's path. The launcher, which has kept back the
 * program's arguments, then becomes that program; it deletes an executable that is not the cache's.
 */
@Command(
    description = "Build a program and run it.",
    customSynopsis = "code run [OPTIONS] [<path> [<argument>...]]",
    footer = "%nEvery word after the path goes to the program.")
final class RunCommand implements Callable<Integer> {
  private final Session session;

  @Mixin private ProgramPath program = new ProgramPath();
  @Mixin private CompileOptions compile = new CompileOptions();

  @Option(names = "--interpret", description = "Accepted, and changes nothing.")
  boolean interpret;

  RunCommand(Session session) {
    this.session = session;
  }

  @Override
  public Integer call() throws IOException, RefusedException {
    EntryPoint entry = program.find(session.environment());
    Reporter reporter = compile.reporter(session);
    Build build =
        session.startBuild(
            BuildOptions.executable(entry, compile.debug, compile.strict, compile.link), reporter);
    try (Cache cache = session.openCache()) {
      Optional<Manifest> manifest = session.manifest(cache);
      Path place = manifest.map(Manifest::program).orElse(Target.EXE.defaultOutput(entry));
      byte[] executable = build.make(place, cache).content();
      if (manifest.isEmpty()
          || !build.isRepeatable()
          || !manifest.get().recordRun(build.inputs(), reporter.warnings(), executable)) {
        place = Scratch.newDirectory(session.environment()).resolve("program");
        SafeFiles.replace(place, executable, true);
      }
      session.out().print(place);
    }
    return 0;
  }
}
