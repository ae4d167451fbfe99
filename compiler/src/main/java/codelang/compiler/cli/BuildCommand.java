package codelang.compiler.cli;

import codelang.compiler.cache.Cache;
import codelang.compiler.cache.Manifest;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.driver.Build;
import codelang.compiler.driver.BuildOptions;
import codelang.compiler.driver.Depfile;
import codelang.compiler.driver.EntryPoint;
import codelang.compiler.driver.Environment;
import codelang.compiler.driver.Failure;
import codelang.compiler.driver.Outputs;
import codelang.compiler.driver.Reporter;
import codelang.compiler.driver.Target;
import codelang.compiler.linkage.JavaScriptLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Compile a program to an executable, a library, WebAssembly or C.")
final class BuildCommand implements Callable<Integer> {
  private final Session session;
  private final Environment environment;

  @Mixin private ProgramPath program = new ProgramPath();

  @Option(
      names = {"-t", "--target"},
      paramLabel = "<target>",
      description =
          "exe (the default), shared, static, wasm, or c for a directory with a Makefile.")
  private String targetName = "exe";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "<path>",
      description = "Where to write it (default: in build/, beside the source).")
  private @Nullable String output;

  @Option(
      names = "--depfile",
      paramLabel = "<path>",
      description = "Also write a make rule that lists every file read.")
  private @Nullable String depfile;

  @Option(
      names = "--ninja-depfile",
      paramLabel = "<path>",
      description = "Also write that rule as Ninja and CMake read it.")
  private @Nullable String ninjaDepfile;

  @Option(
      names = "--header",
      paramLabel = "<path>",
      description = "Give a library typed entry points, and write their C header.")
  private @Nullable String header;

  @Option(
      names = "--prefix",
      paramLabel = "<name>",
      description = "What a library's C symbols start with (default: its name).")
  private @Nullable String prefix;

  @Option(
      names = "--emit",
      paramLabel = "<form>",
      description = "ir or c: print that, or write it to -o, and build nothing.")
  private @Nullable String emit;

  @Mixin private PlatformOptions platform = new PlatformOptions();
  @Mixin private CompileOptions compile = new CompileOptions();
  @Mixin WatchOption watch = new WatchOption();

  BuildCommand(Session session) {
    this.session = session;
    this.environment = session.environment();
  }

  @Override
  public Integer call() throws IOException, RefusedException {
    BuildOptions options = options();
    Reporter reporter = compile.reporter(session);
    Build build = session.startBuild(options, reporter);
    Path usual = options.target().defaultOutput(options.entry());
    if (emit != null) {
      deliver(build, emit.equals("ir") ? build.ir(usual) : build.c(usual));
      return 0;
    }
    Path file = output == null ? usual : environment.resolve(output);
    try (Cache cache = session.openCache()) {
      if (options.target() == Target.C) {
        companions(build, file, build.writeProject(file, cache)).publish(build.filesRead());
        return 0;
      }
      Outputs outputs = publish(build, options.target(), file, build.make(file, cache));
      Optional<Manifest> manifest = session.manifest(cache);
      if (manifest.isPresent() && outputs.areFiles() && build.isRepeatable()) {
        manifest.get().recordBuild(build.inputs(), reporter.warnings(), outputs.contents());
      }
    }
    return 0;
  }

  private BuildOptions options() {
    Target target = Target.named(targetName);
    if (emit != null && !emit.equals("ir") && !emit.equals("c")) {
      throw new Failure("--emit takes ir or c, not '" + emit + "'");
    }
    if (emit != null && (depfile != null || ninjaDepfile != null) && output == null) {
      throw new Failure(
          (depfile != null ? "--depfile" : "--ninja-depfile")
              + " needs a file to describe — give --emit one with -o");
    }
    if ((target == Target.EXE || target == Target.WASM) && (header != null || prefix != null)) {
      throw new Failure(
          (header != null ? "--header" : "--prefix")
              + " is for a library — add --target shared or --target static");
    }
    boolean makesDirectory = target == Target.C && emit == null;
    Outputs.requireFileNames(makesDirectory ? null : output, header, depfile, ninjaDepfile);
    if ("".equals(prefix)) {
      throw new Failure("--prefix cannot be empty");
    }
    EntryPoint entry = program.find(environment);
    return new BuildOptions(
        entry,
        target,
        platform.choose(target),
        compile.debug,
        compile.strict,
        compile.link,
        Objects.requireNonNullElse(prefix, entry.name()),
        header != null,
        compile.passes(),
        compile.inspection());
  }

  /** Prints the text of {@code --emit}, or writes it to the output. */
  private void deliver(Build build, String text) {
    if (output == null) {
      session.out().print(text);
      return;
    }
    Path file = environment.resolve(output);
    Outputs outputs = companions(build, file, Optional.empty());
    outputs.add(file, text);
    outputs.publish(build.filesRead());
  }

  private Outputs publish(Build build, Target target, Path file, Build.Product product)
      throws IOException {
    Outputs outputs = companions(build, file, product.header());
    Path libraries = Path.of(file + ".libs");
    // One left by an earlier build must not go on naming libraries.
    if (target == Target.STATIC && (!product.libraries().isEmpty() || Files.exists(libraries))) {
      outputs.add(libraries, String.join("\n", product.libraries()) + "\n");
    }
    if (target == Target.WASM) {
      outputs.add(JavaScriptLoader.beside(file), JavaScriptLoader.text(file));
    }
    // Last, so that make never sees a fresh artifact with stale companions.
    outputs.add(file, product.content(), target == Target.EXE || target == Target.SHARED);
    outputs.publish(build.filesRead());
    return outputs;
  }

  private Outputs companions(Build build, Path file, Optional<String> headerText) {
    var outputs = new Outputs(environment);
    if (header != null && emit == null) {
      outputs.add(environment.resolve(header), headerText.orElseThrow());
    }
    String target = output != null ? output : environment.shorten(file.normalize()).toString();
    if (depfile != null) {
      outputs.addDepfile(environment.resolve(depfile), Depfile.MAKE, target, build.filesRead());
    }
    if (ninjaDepfile != null) {
      outputs.addDepfile(
          environment.resolve(ninjaDepfile), Depfile.NINJA, target, build.filesRead());
    }
    return outputs;
  }
}
