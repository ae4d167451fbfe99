package codelang.compiler.cli;

import codelang.compiler.driver.Failure;
import codelang.compiler.driver.Target;
import codelang.compiler.platform.Platform;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code build} that say where the artifact will run. */
final class PlatformOptions {
  @Option(
      names = "--platform",
      paramLabel = "<name>",
      description = "linux-x86_64 or linux-arm64, each also with -musl (default: this machine).")
  private @Nullable String name;

  @Option(names = "--static", description = "Make an executable that needs no shared library.")
  private boolean isStatic;

  Platform choose(Target target) {
    if (isStatic && target != Target.EXE) {
      throw new Failure("--static is for an executable — an archive is --target static");
    }
    if (name != null && (target == Target.WASM || target == Target.C)) {
      throw new Failure("--platform does not go with --target wasm or --target c");
    }
    if (target == Target.WASM) {
      return Platform.WASM;
    }
    Platform platform = name == null ? Platform.HOST : named(name);
    return isStatic ? platform.asStatic() : platform;
  }

  private static Platform named(String name) {
    List<String> names = Platform.LINUXES.stream().map(Platform::name).toList();
    return Platform.named(name)
        .orElseThrow(
            () ->
                new Failure(
                    "unknown platform '" + name + "' — choose from " + String.join(", ", names)));
  }
}
