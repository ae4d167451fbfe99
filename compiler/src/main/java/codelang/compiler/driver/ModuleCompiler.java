package codelang.compiler.driver;

import codelang.codegen.ir.Tier;
import codelang.compiler.cache.Key;
import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.DiagnosticRenderer;
import codelang.compiler.linkage.LinkPlan.SourceModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Compiles a C or C++ file that a {@code link} names. It is cached by its preprocessed text. */
final class ModuleCompiler {
  private final Workshop shop;
  private final SourceModule module;
  private final Tool compiler;
  private final List<String> flags;

  ModuleCompiler(Workshop shop, SourceModule module, boolean debug) throws IOException {
    this.shop = shop;
    this.module = module;
    compiler = module.isCpp() ? Tool.CXX : Tool.CC;
    List<String> userFlags = shop.tools().compilerFlags();
    for (String name : module.packages()) {
      if (!shop.packages().has(name)) {
        throw refusal(
            "pkg-config cannot find '"
                + name
                + "' — install its development package, and pkg-config",
            "");
      }
    }
    flags =
        Flags.join(
            Flags.level(Tier.SPECULATED, debug),
            List.of("-I" + shop.runtime()),
            // A C dialect means nothing to a C++ compiler.
            userFlags.stream().filter(it -> !(module.isCpp() && it.startsWith("-std="))).toList(),
            shop.packages().flags("--cflags", module.packages()),
            Flags.withoutRules(module.cflags()),
            Flags.MODULE);
  }

  /** Returns the object file, in which only the module's entry points are global. */
  Path compile() throws IOException {
    Path object = scratchFile(".o");
    var searchPaths = new SearchPaths(shop, compiler, flags, directory());
    String tools = shop.tools().stamps(List.copyOf(searchPaths.compilers()));
    String key;
    try {
      key = key(tools);
    } catch (Failure e) {
      noteMissingHeaders(searchPaths);
      throw e;
    } finally {
      // After an error too, so that --watch sees the mending of a header.
      if (Files.exists(scratchFile(".d"))) {
        shop.survey().noteRead(filesRead());
        shop.survey().lookAt(searchPaths.rivalsOfHeaders(filesRead()));
      }
    }
    Optional<byte[]> cached = shop.cache().get(key);
    if (cached.isPresent()) {
      return Files.write(object, cached.get());
    }
    shop.reporter().relay(runCompiler("-c", "-o", object.toString()));
    if (shop.tools().platform().canHideSymbols()) {
      List<String> hide = Flags.join(Flags.keepOnly(module.exports()), List.of(object.toString()));
      shop.tools().require(Tool.OBJCOPY, hide, shop.scratch());
    }
    // If a file was edited meanwhile, there is no telling which text the object came from.
    if (key.equals(key(tools))) {
      shop.cache().put(key, Files.readAllBytes(object));
    }
    return object;
  }

  /** A compiler that misses a header lists nothing, unless it is asked to list those too. */
  private void noteMissingHeaders(SearchPaths searchPaths) throws IOException {
    Path rule = scratchFile(".d");
    List<String> listing = List.of("-M", "-MG", "-MT", "module", "-MF", rule.toString());
    if (!Files.exists(rule) && !attempt(listing).failed()) {
      shop.survey().lookAt(searchPaths.placesOfHeaders(ToolDepfiles.readPrerequisites(rule)));
    }
  }

  /** Returns the source and every header that {@link #compile} read. */
  List<Path> filesRead() throws IOException {
    return ToolDepfiles.readPrerequisites(scratchFile(".d")).stream()
        .map(module.file()::resolveSibling)
        .toList();
  }

  /** Returns the source and the headers that are not the system's, and compiles nothing. */
  List<Path> ownFiles() throws IOException {
    runCompiler("-MM", "-MT", "module", "-MF", scratchFile(".d").toString());
    return filesRead();
  }

  private String key(String tools) throws IOException {
    Path text = scratchFile(".i");
    runCompiler(
        "-E", "-MD", "-MT", "module", "-MF", scratchFile(".d").toString(), "-o", text.toString());
    return new Key()
        .add(shop.tools().identity(compiler))
        .add(shop.tools().identity(Tool.OBJCOPY))
        .add(shop.tools().identity(flags))
        .add(tools)
        .add(Variables.ofObjects(shop.environment()))
        .add(flags)
        .add(module.exports())
        .add(Files.readAllBytes(text))
        .name();
  }

  /** Runs beside the source, since paths in its own flags start from there. */
  private Toolchain.Result attempt(List<String> action) throws IOException {
    List<String> arguments = Flags.join(flags, action, List.of(module.file().toString()));
    return shop.tools().run(compiler, arguments, directory());
  }

  private String runCompiler(String... action) throws IOException {
    Toolchain.Result result = attempt(List.of(action));
    if (result.failed()) {
      String name = shop.environment().shorten(module.file()).toString();
      throw refusal("cannot compile '" + name + "'", result.output());
    }
    return result.output();
  }

  private Path directory() {
    return module.file().resolveSibling(".");
  }

  private Failure refusal(String message, String detail) {
    String heading = new DiagnosticRenderer(false).render(Diagnostic.error(module.link(), message));
    return new Failure((heading + detail).stripTrailing());
  }

  private Path scratchFile(String extension) {
    return shop.scratch().resolve("module-" + module.prefix() + extension);
  }
}
