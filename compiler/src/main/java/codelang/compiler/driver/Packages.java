package codelang.compiler.driver;

import codelang.compiler.cache.SafeFiles;
import codelang.loader.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The system libraries, as pkg-config describes them. It is for one thread. */
final class Packages {
  private final Environment environment;
  private final Toolchain tools;
  private final Map<List<String>, Toolchain.Result> answers = new HashMap<>();
  private boolean asked;
  private boolean missed;

  Packages(Environment environment, Toolchain tools) {
    this.environment = environment;
    this.tools = tools;
  }

  /** Tells whether a library's development files are installed. */
  boolean has(String name) {
    try {
      return !ask(List.of("--cflags", "--", name)).failed()
          && (!tools.platform().isStatic() || hasArchives(name));
    } catch (Failure | IOException noPkgConfig) {
      missed = true;
      return false;
    }
  }

  /** pkg-config names a package's static libraries whether or not they are there. */
  private boolean hasArchives(String name) throws IOException {
    List<String> probe = List.of("-nostartfiles", "-Wl,--entry=0", "-o", "probe");
    List<String> arguments =
        Flags.join(
            probe,
            flags("--libs", List.of(name)),
            environment.words("LDFLAGS"),
            tools.platform().linkerFlags());
    try (var scratch = new Scratch(environment)) {
      return !tools.run(Tool.CC, arguments, scratch.directory()).failed();
    }
  }

  /** Tells whether a package was asked for in vain for want of pkg-config itself. */
  boolean missedAny() {
    return missed;
  }

  /** Returns the flags of each package in turn, which {@link #has} has already asked for. */
  List<String> cflags(List<String> names) throws IOException {
    var flags = new ArrayList<String>();
    for (String name : names) {
      flags.addAll(flags("--cflags", List.of(name)));
    }
    return flags;
  }

  /** Returns the {@code --cflags} or the {@code --libs} of these packages. */
  List<String> flags(String option, List<String> names) throws IOException {
    if (names.isEmpty()) {
      return List.of();
    }
    List<String> closure = tools.platform().isStatic() ? List.of("--static") : List.of();
    boolean linking = option.equals("--libs");
    Toolchain.Result result =
        ask(Flags.join(linking ? closure : List.of(), List.of(option, "--"), names));
    if (result.failed()) {
      throw new Failure("error: pkg-config cannot find " + String.join(", ", names));
    }
    // It escapes a character byte by byte.
    return Words.split(result.output()).stream().map(Toolchain::decode).toList();
  }

  /**
   * Returns the paths on which the answers so far may have rested: every description, since one may
   * require any other, and their directories, which change when one is added.
   */
  List<Path> consulted() throws IOException {
    var paths = new ArrayList<Path>();
    for (Path directory : asked ? searchPath() : List.<Path>of()) {
      paths.add(directory);
      if (Files.isDirectory(directory) && Files.isReadable(directory)) {
        SafeFiles.list(directory).stream()
            .filter(file -> file.toString().endsWith(".pc"))
            .forEach(paths::add);
      }
    }
    return paths;
  }

  private List<Path> searchPath() throws IOException {
    String usual = environment.variables().get("PKG_CONFIG_LIBDIR");
    if (usual == null) {
      usual = Toolchain.decode(ask(List.of("--variable=pc_path", "pkg-config")).output()).strip();
    }
    String all = environment.get("PKG_CONFIG_PATH").orElse("") + ":" + usual;
    return Arrays.stream(all.split(":", -1))
        .filter(entry -> !entry.isEmpty())
        .map(environment::resolve)
        .toList();
  }

  private Toolchain.Result ask(List<String> arguments) throws IOException {
    asked = true;
    Toolchain.Result answer = answers.get(arguments);
    if (answer == null) {
      answer = tools.query(Tool.PKG_CONFIG, arguments);
      answers.put(arguments, answer);
    }
    return answer;
  }
}
