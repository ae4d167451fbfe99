package codelang.compiler.driver;

import codelang.compiler.linkage.Artifact;
import codelang.compiler.linkage.LinkPlan;
import codelang.compiler.linkage.LinkPlan.SourceModule;
import codelang.compiler.platform.Platform;
import codelang.loader.LinkException;
import codelang.loader.ThinArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/** Joins object files into an executable or a library, in the scratch directory. */
final class Linker {
  private static final String LIST_INPUTS = "--dependency-file";

  /** It takes less than half of GNU ld's time. The second flag keeps constants from being run. */
  private static final List<String> GOLD = List.of("-fuse-ld=gold", "-Wl,--rosegment");

  private final Workshop shop;
  private final LinkPlan plan;
  private final List<String> libraries;
  private List<Path> filesRead = List.of();
  private boolean knowsInputs = true;

  Linker(Workshop shop, LinkPlan plan) throws IOException {
    this.shop = shop;
    this.plan = plan;
    libraries = Flags.join(plan.linkFlags(), shop.packages().flags("--libs", packages(plan)));
  }

  /** Returns the pkg-config packages that the runtime's parts and the C modules need. */
  static List<String> packages(LinkPlan plan) {
    var packages = new LinkedHashSet<>(plan.packages());
    plan.sourceModules().forEach(module -> packages.addAll(module.packages()));
    return List.copyOf(packages);
  }

  /** A program with C++ in it is linked by the C++ compiler, which knows its own library. */
  static Tool driver(LinkPlan plan) {
    return plan.sourceModules().stream().anyMatch(SourceModule::isCpp) ? Tool.CXX : Tool.CC;
  }

  /** Returns the flags that whoever links our archive needs besides. */
  List<String> archiveLibraries() {
    return Flags.join(libraries, driver(plan) == Tool.CXX ? List.of("-lstdc++") : List.of());
  }

  /** Returns the artifact's content. */
  byte[] link(Artifact artifact, List<Path> objects, String prefix, boolean debug)
      throws IOException {
    requirePlatform(objects.get(0));
    List<String> inputs = Flags.join(names(objects), names(plan.archives()));
    Path output = shop.scratch().resolve("artifact");
    switch (artifact) {
      case EXECUTABLE -> linkImage(List.of(), inputs, output);
      case WASM -> linkImage(debug ? List.of() : List.of("-Wl,--strip-all"), inputs, output);
      case SHARED -> {
        Path script = shop.scratch().resolve("exports.map");
        Files.writeString(script, Flags.versionScript(plan.exports()));
        linkImage(Flags.shared(plan.fileName(), script.toString()), inputs, output);
      }
      case STATIC -> archive(inputs, prefix.replaceAll("\\W", "_") + ".module.o", output);
    }
    return Files.readAllBytes(output);
  }

  /** A {@code CC} that was left in the environment must not undo {@code --platform}. */
  private void requirePlatform(Path object) throws IOException {
    Platform platform = shop.tools().platform();
    if (platform.rejects(object)) {
      String compiler = String.join(" ", shop.tools().words(Tool.CC));
      throw new Failure(
          "error: '" + compiler + "' does not build for " + platform.name() + " — unset CC");
    }
  }

  private void linkImage(List<String> kind, List<String> inputs, Path output) throws IOException {
    // The user's flags follow the objects, because they may name libraries.
    List<String> named = Flags.join(libraries, shop.environment().words("LDFLAGS"));
    List<String> userFlags = Flags.join(shop.tools().compilerFlags(), named);
    shop.tools().identity(userFlags);
    List<String> arguments =
        Flags.join(
            kind,
            Flags.LINK,
            List.of("-o", output.toString()),
            inputs,
            userFlags,
            Flags.EXACT_MATH,
            shop.tools().platform().linkerFlags());
    Path directory = shop.environment().directory();
    var searchPaths = new SearchPaths(shop, driver(plan), userFlags, directory);
    Path rule = shop.scratch().resolve("link.d");
    List<String> listed = Flags.join(arguments, List.of("-Xlinker", LIST_INPUTS + "=" + rule));
    Toolchain.Result result = null;
    if (kind.isEmpty() && suitsGold(arguments) && searchPaths.hasGold()) {
      result = shop.tools().run(driver(plan), Flags.join(listed, GOLD), directory);
    }
    // If gold has anything to say, the system's own linker has the last word.
    if (result == null || result.failed() || !result.output().isEmpty()) {
      result = shop.tools().run(driver(plan), listed, directory);
    }
    if (result.failed() && result.output().contains(LIST_INPUTS)) {
      result = shop.tools().run(driver(plan), arguments, directory);
    }
    shop.tools().accept(driver(plan), result);
    knowsInputs = Files.exists(rule);
    if (knowsInputs) {
      List<Path> read = noteInputs(ToolDepfiles.readLinkerInputs(rule, directory), searchPaths);
      // What every C program is linked with would only clutter a rule for make.
      filesRead = named.isEmpty() ? List.of() : read;
    }
  }

  /** Gold is only for links in which the user has chosen nothing: no tool, flag or object. */
  private boolean suitsGold(List<String> arguments) {
    return shop.tools().words(Tool.CC).equals(List.of(Tool.CC.usualCommand()))
        && Stream.of("CFLAGS", "LDFLAGS", "LD_RUN_PATH", "LDEMULATION", "GNUTARGET")
            .allMatch(name -> shop.environment().get(name).isEmpty())
        && plan.archives().isEmpty()
        && plan.sourceModules().isEmpty()
        && !arguments.contains("-static");
  }

  private List<Path> noteInputs(List<Path> inputs, SearchPaths searchPaths) throws IOException {
    var read = new ArrayList<Path>();
    for (Path input : inputs) {
      // With link-time optimisation, some were temporary files.
      if (!input.startsWith(shop.scratch()) && input.toFile().exists()) {
        read.add(input);
        read.addAll(thinMembers(input));
      }
    }
    shop.survey().noteRead(read);
    shop.survey().lookAt(searchPaths.rivalsOfLibraries(read));
    shop.survey().lookAt(searchPaths.linkers());
    return read;
  }

  private static List<Path> thinMembers(Path input) {
    try {
      return input.toString().endsWith(".a") ? ThinArchive.members(input) : List.of();
    } catch (LinkException e) {
      throw new Failure("error: " + e.getMessage());
    }
  }

  /** Returns the libraries, scripts and other files that the user's flags made the linker read. */
  List<Path> filesRead() {
    return filesRead;
  }

  /** Tells whether the survey has all that the link read. Binutils before 2.35 cannot say. */
  boolean knowsInputs() {
    return knowsInputs;
  }

  /** One relocatable object with only the exports global, so that two archives never clash. */
  private void archive(List<String> inputs, String member, Path output) throws IOException {
    List<String> machine =
        shop.tools().flags("CFLAGS").stream()
            .filter(flag -> flag.matches("-m(32|64|x32)|--target=.*"))
            .toList();
    List<String> merge = List.of("-r", "-nostdlib", "-o", member);
    Toolchain tools = shop.tools();
    tools.require(Tool.CC, Flags.join(machine, merge, inputs), shop.scratch());
    // The final link could drop a section group for another archive's, whose symbols are hidden.
    List<String> hide =
        Flags.join(Flags.keepOnly(plan.exports()), List.of("--remove-section=.group", member));
    tools.require(Tool.OBJCOPY, hide, shop.scratch());
    tools.require(Tool.AR, List.of("rcsD", output.toString(), member), shop.scratch());
  }

  private static List<String> names(List<Path> files) {
    return files.stream().map(Path::toString).toList();
  }
}
