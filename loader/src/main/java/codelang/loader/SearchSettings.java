package codelang.loader;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a search takes from outside the program.
 *
 * @param environment read for {@code CODE_MODULE_PATH}, {@code HOME} and {@code NM}
 * @param workingDirectory what relative paths in those variables start from
 * @param spawner what starts {@code nm}
 * @param targetPlatform the suffix of the modules that are made for where the program will run
 */
public record SearchSettings(
    Map<String, String> environment,
    LinkMode mode,
    Path workingDirectory,
    Spawner spawner,
    String targetPlatform) {
  /** The platform on which a name that finds nothing is a JavaScript module. */
  public static final String WASM = "wasm32";

  public SearchSettings {
    environment = Map.copyOf(environment);
  }

  public SearchSettings(Map<String, String> environment, LinkMode mode, Path workingDirectory) {
    this(environment, mode, workingDirectory, ProcessBuilder::start);
  }

  public SearchSettings(
      Map<String, String> environment, LinkMode mode, Path workingDirectory, Spawner spawner) {
    this(environment, mode, workingDirectory, spawner, platform());
  }

  public SearchSettings forPlatform(String name) {
    return new SearchSettings(environment, mode, workingDirectory, spawner, name);
  }

  List<Path> modulePath() {
    return Arrays.stream(environment.getOrDefault("CODE_MODULE_PATH", "").split(":", -1))
        .filter(entry -> !entry.isEmpty())
        .map(workingDirectory::resolve)
        .toList();
  }

  Optional<Path> userModules() {
    return Optional.ofNullable(environment.get("HOME"))
        .filter(home -> !home.isEmpty())
        .map(home -> CodeDirectory.in(workingDirectory.resolve(home)).modules());
  }

  List<String> nm() {
    List<String> words = Words.split(environment.getOrDefault("NM", ""));
    return words.isEmpty() ? List.of("nm") : words;
  }

  /** Returns the suffix of the modules that are published for this machine. */
  public static String platform() {
    return "aarch64".equals(System.getProperty("os.arch")) ? "linux-arm64" : "linux-x86_64";
  }
}
