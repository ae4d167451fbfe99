package codelang.compiler.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import codelang.codegen.CUnit;
import codelang.codegen.emit.Templates;
import codelang.codegen.ir.Tier;
import codelang.compiler.cache.SafeFiles;
import codelang.compiler.linkage.Artifact;
import codelang.compiler.linkage.LinkPlan;
import codelang.compiler.linkage.LinkPlan.SourceModule;
import codelang.compiler.linkage.LinkRequest;
import codelang.compiler.linkage.SharedObjects;
import codelang.compiler.platform.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.stringtemplate.v4.ST;

/** The directory of {@code --target c}: all that make and a C compiler need, and no Java. */
final class CProject {
  private static final String MARK = "# Written by `code build --target c`.";
  private static final String SOURCES = "src/";
  private static final String RUNTIME = SOURCES + "runtime/";
  private static final Pattern CONTROL_BLANK = Pattern.compile("[\\t-\\r]");

  /** The project's own files and goals, make's special targets, and endings that make drops. */
  private static final Pattern NEEDS_SUFFIX =
      Pattern.compile("src|obj|exe|shared|clean|(GNUm|[Mm])akefile|\\.[A-Z_]+|(?s:.*)[ \\\\]");

  private final Workshop shop;
  private final boolean debug;
  private final Templates templates = new Templates(CProject.class, "Makefile.stg");
  private final Map<String, byte[]> files = new TreeMap<>();
  private final List<ST> artifacts = new ArrayList<>();
  private final List<String> products = new ArrayList<>();

  /** By object file; the executable and the library share some. */
  private final Map<String, ST> rules = new LinkedHashMap<>();

  CProject(Workshop shop, boolean debug) {
    this.shop = shop;
    this.debug = debug;
  }

  /** Adds the executable or the library. Returns the C modules' files, which it has read. */
  List<Path> add(LinkRequest request, LinkPlan plan, List<CUnit> units) throws IOException {
    boolean shared = request.artifact() == Artifact.SHARED;
    String goal = shared ? "shared" : "exe";
    var inputs = new ArrayList<String>();
    for (CUnit unit : units) {
      String source = SOURCES + goal + "/" + unit.name() + ".c";
      files.put(source, unit.source().get().getBytes(UTF_8));
      inputs.add(addUnit(source, Flags.level(unit.tier(), debug), List.of()));
    }
    for (LinkPlan.RuntimeSource part : plan.runtimeSources()) {
      inputs.add(
          addUnit(RUNTIME + part.file(), Flags.join(Flags.HOT, part.cflags()), part.packages()));
    }
    var read = new ArrayList<Path>();
    for (SourceModule module : plan.sourceModules()) {
      inputs.add(addModule(module, read));
    }
    for (Path archive : plan.archives()) {
      inputs.add(copy(archive, SOURCES + "archives/" + plan.archives().indexOf(archive) + ".a"));
    }
    for (var library : SharedObjects.namesBeside(request.program()).entrySet()) {
      copy(library.getKey(), library.getValue());
    }
    String script = SOURCES + "shared/exports.map";
    if (shared) {
      files.put(script, Flags.versionScript(plan.exports()).getBytes(UTF_8));
    }
    String name = safeName(String.valueOf(request.output().getFileName()));
    String file = Quoting.recipe(List.of("./" + name));
    products.add(file);
    artifacts.add(
        templates
            .of("artifact")
            .add("goal", goal)
            .add("target", Quoting.target(name))
            .add("prerequisite", Quoting.prerequisite(name))
            .add("file", file)
            .add("driver", Linker.driver(plan).name())
            .add("inputs", inputs)
            .add(
                "flags",
                quoteEach(
                    Flags.join(
                        shared ? Flags.shared(plan.fileName(), script) : List.of(), Flags.LINK)))
            .add("libraries", Quoting.recipe(plan.linkFlags()))
            .add("packages", quoteEach(Linker.packages(plan))));
    return read;
  }

  /** The name, with {@code .out} added if the Makefile could not have a rule for it otherwise. */
  private static String safeName(String name) {
    if (CONTROL_BLANK.matcher(name).find()) {
      throw new Failure("error: make cannot name '" + name + "' in a rule — rename the program");
    }
    return NEEDS_SUFFIX.matcher(name).matches() ? name + ".out" : name;
  }

  private String addUnit(String source, List<String> level, List<String> packages) {
    String object = "obj/" + source.substring(SOURCES.length(), source.length() - 1) + "o";
    rules.put(
        object,
        templates
            .of("unit")
            .add("object", object)
            .add("source", source)
            .add("level", level)
            .add("packages", quoteEach(packages)));
    return object;
  }

  /** Copies a module with its own headers, keeping their places relative to one another. */
  private String addModule(SourceModule module, List<Path> read) throws IOException {
    List<Path> sources =
        new ModuleCompiler(shop, module, debug)
            .ownFiles().stream()
                .map(Path::normalize)
                .filter(file -> !file.startsWith(shop.runtime().normalize()))
                .toList();
    read.addAll(sources);
    Path root = module.file().resolveSibling(".").normalize();
    for (Path source : sources) {
      while (!source.startsWith(root)) {
        root = root.resolve("..").normalize();
      }
    }
    Path home = Path.of(SOURCES, "modules", module.prefix());
    var copies = new ArrayList<String>();
    for (Path source : sources) {
      copies.add(
          Quoting.prerequisite(copy(source, home.resolve(root.relativize(source)).toString())));
    }
    var beside = new Environment(module.file().resolveSibling(".").normalize(), Map.of());
    var flags = new ArrayList<String>();
    for (String flag : PathFlags.anchor(module.cflags(), beside)) {
      flags.add(flag.replace(root + "/", home + "/"));
    }
    flags.addAll(Flags.MODULE);
    flags.addAll(List.of("-c", home.resolve(root.relativize(module.file())).toString()));
    String object = "obj/modules/" + module.prefix() + ".o";
    rules.put(
        object,
        templates
            .of("module")
            .add("object", object)
            .add("sources", copies)
            .add("cpp", module.isCpp())
            .add("level", Flags.level(Tier.SPECULATED, debug))
            .add("arguments", Quoting.recipe(flags))
            .add("packages", quoteEach(module.packages()))
            .add("hide", Flags.keepOnly(module.exports())));
    return object;
  }

  /** Writes into a directory that is new, empty, or made by an earlier build. */
  void writeTo(Path directory) throws IOException {
    if (Files.exists(directory) && !isOursOrEmpty(directory)) {
      throw new Failure(
          ("error: cannot write '" + shop.environment().shorten(directory) + "': ")
              + "it exists, and `--target c` did not make it");
    }
    for (Path file : SafeFiles.filesUnder(shop.runtime())) {
      copy(file, RUNTIME + shop.runtime().relativize(file));
    }
    ST makefile =
        templates
            .of("makefile")
            .add("mark", MARK)
            .add("required", Flags.REQUIRED)
            .add("sanitize", Flags.SANITIZE)
            .add("checking", Flags.CHECKING)
            .add("exactMath", Flags.EXACT_MATH)
            .add("systemLibraries", Platform.HOST.linkerFlags())
            .add("artifacts", artifacts)
            .add("products", products)
            .add("rules", rules.values());
    var outputs = new Outputs(shop.environment());
    outputs.add(directory.resolve("Makefile"), makefile.render());
    files.forEach((name, content) -> outputs.add(directory.resolve(name), content, false));
    outputs.publish(List.of());
  }

  private static boolean isOursOrEmpty(Path directory) throws IOException {
    Path makefile = directory.resolve("Makefile");
    return Files.isRegularFile(makefile)
        ? new String(Files.readAllBytes(makefile), UTF_8).startsWith(MARK)
        : Files.isDirectory(directory) && SafeFiles.list(directory).isEmpty();
  }

  private String copy(Path file, String name) throws IOException {
    files.put(name, Files.readAllBytes(file));
    return name;
  }

  private static List<String> quoteEach(List<String> words) {
    return words.stream().map(word -> Quoting.recipe(List.of(word))).toList();
  }
}
