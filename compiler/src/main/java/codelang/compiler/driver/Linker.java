package codelang.compiler.driver;

import codelang.compiler.linkage.Artifact;
import codelang.compiler.linkage.LinkPlan;
import codelang.compiler.linkage.LinkPlan.SourceModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;

/** Joins object files into an executable or a library, in the scratch directory. */
final class Linker {
  private final Workshop shop;
  private final LinkPlan plan;
  private final List<String> libraries;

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
  byte[] link(Artifact artifact, List<Path> objects, String prefix) throws IOException {
    List<String> inputs = Flags.join(names(objects), names(plan.archives()));
    Path output = shop.scratch().resolve("artifact");
    switch (artifact) {
      case EXECUTABLE -> linkImage(List.of(), inputs, output);
      case SHARED -> {
        Path script = shop.scratch().resolve("exports.map");
        Files.writeString(script, Flags.versionScript(plan.exports()));
        linkImage(Flags.shared(script.toString()), inputs, output);
      }
      case STATIC -> archive(inputs, prefix.replaceAll("\\W", "_") + ".module.o", output);
    }
    return Files.readAllBytes(output);
  }

  private void linkImage(List<String> kind, List<String> inputs, Path output) throws IOException {
    // The user's flags follow the objects, because they may name libraries.
    List<String> userFlags =
        Flags.join(shop.tools().flags("CFLAGS"), libraries, shop.environment().words("LDFLAGS"));
    shop.tools().identity(userFlags);
    List<String> arguments =
        Flags.join(
            kind,
            Flags.LINK,
            List.of("-o", output.toString()),
            inputs,
            // With these the compiler would link code that makes the processor drop tiny numbers.
            userFlags.stream().filter(flag -> !Flags.FAST_MATH.contains(flag)).toList(),
            Flags.SYSTEM_LIBRARIES);
    shop.tools().require(driver(plan), arguments, shop.environment().directory());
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
