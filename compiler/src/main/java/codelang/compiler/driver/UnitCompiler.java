package codelang.compiler.driver;

import codelang.codegen.CUnit;
import codelang.compiler.cache.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Turns generated C and the runtime's parts into object files, through the cache. Each is one plain
 * {@code $CC -c} on a relative name, so that ccache and distcc see the same job in every build.
 */
final class UnitCompiler {
  private final Workshop shop;
  private final List<String> flags;
  private final String context;

  UnitCompiler(Workshop shop, RuntimeSources runtime) throws IOException {
    this.shop = shop;
    List<String> userFlags = shop.tools().flags("CFLAGS");
    boolean sanitized =
        Flags.join(shop.environment().words("CC"), userFlags).stream()
            .anyMatch(word -> word.startsWith(Flags.SANITIZE));
    flags = Flags.join(userFlags, Flags.REQUIRED, sanitized ? List.of(Flags.CHECKING) : List.of());
    context =
        new Key()
            .add(shop.tools().identity(Tool.CC))
            .add(shop.tools().identity(userFlags))
            .add(flags)
            .add(runtime.digest(shop.cache()))
            .name();
  }

  /** Compiles a file under the runtime's root, with the flags of the packages that it needs. */
  Path runtimePart(String file, List<String> packageFlags) throws IOException {
    String name = "runtime-" + file.replace('/', '-');
    List<String> own = Flags.join(Flags.HOT, packageFlags);
    Key key = new Key().add(context).add(file).add(own);
    return compile(key, own, shop.runtime().resolve(file).toString(), name + ".o");
  }

  Path generated(CUnit unit, boolean debug) throws IOException {
    String source = unit.name() + ".c";
    Files.writeString(shop.scratch().resolve(source), unit.text());
    List<String> level = Flags.level(unit.hot(), debug);
    Key key = new Key().add(context).add(source).add(level).add(unit.text());
    if (Flags.join(level, flags).stream().anyMatch(flag -> flag.startsWith("-g"))) {
      // The #line directives name files from the user's directory, not from the scratch one.
      String origin = shop.environment().directory().toString();
      level = Flags.join(level, List.of("-fdebug-prefix-map=" + shop.scratch() + "=" + origin));
      key.add(origin);
    }
    return compile(key, level, source, unit.name() + ".o");
  }

  private Path compile(Key key, List<String> own, String source, String object) throws IOException {
    Path file = shop.scratch().resolve(object);
    List<String> arguments =
        Flags.join(own, List.of("-I" + shop.runtime()), flags, List.of("-c", source, "-o", object));
    byte[] content =
        shop.cache()
            .computeIfAbsent(
                key.name(),
                () -> {
                  shop.tools().require(Tool.CC, arguments, shop.scratch());
                  return Files.readAllBytes(file);
                });
    return Files.exists(file) ? file : Files.write(file, content);
  }
}
