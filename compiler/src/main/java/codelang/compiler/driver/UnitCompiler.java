package codelang.compiler.driver;

import codelang.codegen.CUnit;
import codelang.codegen.ir.Tier;
import codelang.compiler.cache.Derived;
import codelang.compiler.cache.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Turns generated C and the runtime's parts into object files, through the cache. Each is one plain
 * {@code $CC -c} on a relative name, so that ccache and distcc see the same job in every build.
 */
final class UnitCompiler {
  /** With less, there are no variables, and clang leaves out the names of functions. */
  private static final List<String> DESCRIBED = List.of("-g2");

  private final Workshop shop;
  private final List<String> flags;
  private final boolean debugInformation;
  private final String context;
  private final String version;

  /** By the flags of the packages. */
  private final Map<List<String>, SearchPaths> searchPaths = new ConcurrentHashMap<>();

  /** The version is a text that changes when the compiler does. */
  UnitCompiler(Workshop shop, RuntimeSources runtime, String version) throws IOException {
    this.shop = shop;
    this.version = version;
    List<String> userFlags = shop.tools().compilerFlags();
    List<String> given = Flags.join(shop.tools().words(Tool.CC), userFlags);
    boolean sanitized = given.stream().anyMatch(word -> word.startsWith(Flags.SANITIZE));
    flags = Flags.join(userFlags, Flags.REQUIRED, sanitized ? List.of(Flags.CHECKING) : List.of());
    debugInformation = hasDebugFlag(given);
    context =
        new Key()
            .add(shop.tools().identity(Tool.CC))
            .add(shop.tools().identity(userFlags))
            .add(shop.tools().platform().adapt(flags))
            .add(Variables.ofObjects(shop.environment()))
            .add(runtime.digest(shop.cache()))
            .name();
  }

  /** Compiles a file under the runtime's root, with the flags of the packages that it needs. */
  Path runtimePart(String file, List<String> packageFlags) throws IOException {
    return runtimePart(file, Flags.runtime(shop.tools().platform()), packageFlags);
  }

  /** Compiles a file under the runtime's root whose types a debugger must know. */
  Path describedRuntimePart(String file) throws IOException {
    return runtimePart(file, Flags.join(Flags.HOT, DESCRIBED), List.of());
  }

  private Path runtimePart(String file, List<String> level, List<String> packageFlags)
      throws IOException {
    String name = "runtime-" + file.replace('/', '-');
    String source = shop.runtime().resolve(file).toString();
    var job = new Job(name, source, level, packageFlags, shop.runtime());
    return compile(job, new Key().add(file), () -> {});
  }

  Path generated(CUnit unit, boolean debug, boolean described) throws IOException {
    String source = unit.name() + ".c";
    // The #line directives name files from the user's directory, not from the scratch one.
    Path origin = shop.environment().directory();
    boolean spares = !debug && unit.tier() == Tier.SPECULATED && searchPaths(List.of()).isGcc();
    var job =
        new Job(
            unit.name(),
            source,
            Flags.join(
                Flags.level(unit.tier(), debug),
                spares ? Flags.SPARING_GCC : List.of(),
                described ? DESCRIBED : List.of()),
            List.of(),
            origin);
    String fingerprint = unit.fingerprint();
    Path file = shop.scratch().resolve(source);
    if (fingerprint != null && !shop.environment().isOn("CODE_VERIFY")) {
      Key key = new Key().add(source).add(version).add(fingerprint);
      return compile(job, key, () -> Files.writeString(file, unit.source().get()));
    }
    String text = unit.source().get();
    return compile(job, new Key().add(source).add(text), () -> Files.writeString(file, text));
  }

  /** {@code origin} is what debug information gives as the directory of the compilation. */
  private record Job(
      String name, String source, List<String> level, List<String> packageFlags, Path origin) {}

  private interface Preparation {
    void run() throws IOException;
  }

  private Path compile(Job job, Key key, Preparation preparation) throws IOException {
    key.add(context).add(job.level()).add(job.packageFlags());
    List<String> mapping = List.of();
    if (debugInformation || hasDebugFlag(job.level())) {
      String origin =
          PathFlags.mapped(job.origin(), Flags.join(shop.tools().words(Tool.CC), flags));
      mapping = List.of("-fdebug-prefix-map=" + shop.scratch() + "=" + origin);
      key.add(origin);
    }
    String rule = job.name() + ".d";
    List<String> arguments =
        Flags.join(
            job.level(),
            searched(job.packageFlags()),
            mapping,
            List.of("-pipe", "-MD", "-MF", rule, "-c", job.source(), "-o", job.name() + ".o"));
    Path file = shop.scratch().resolve(job.name() + ".o");
    byte[] content =
        Derived.get(
            shop.cache(),
            shop.survey(),
            key.name(),
            () -> {
              preparation.run();
              shop.tools().require(Tool.CC, arguments, shop.scratch());
              return new Derived(Files.readAllBytes(file), sources(job, rule));
            });
    return Files.exists(file) ? file : Files.write(file, content);
  }

  private SearchPaths searchPaths(List<String> packageFlags) {
    return searchPaths.computeIfAbsent(
        packageFlags,
        own -> new SearchPaths(shop, Tool.CC, Flags.join(own, flags), shop.scratch()));
  }

  private List<String> searched(List<String> packageFlags) {
    return Flags.join(packageFlags, List.of("-I" + shop.runtime()), flags);
  }

  /** Returns what the compiler read or ran, but for the unit and the runtime, which the key has. */
  private List<Path> sources(Job job, String rule) throws IOException {
    List<Path> headers =
        ToolDepfiles.readPrerequisites(shop.scratch().resolve(rule)).stream()
            .map(shop.scratch()::resolve)
            .filter(file -> !file.startsWith(shop.scratch()) && !file.startsWith(shop.runtime()))
            .toList();
    shop.survey().noteRead(headers);
    SearchPaths paths = searchPaths(job.packageFlags());
    var sources = new LinkedHashSet<>(headers);
    sources.addAll(paths.rivalsOfHeaders(headers));
    sources.addAll(paths.compilers());
    return List.copyOf(sources);
  }

  private static boolean hasDebugFlag(List<String> flags) {
    return flags.stream().anyMatch(flag -> flag.startsWith("-g"));
  }
}
