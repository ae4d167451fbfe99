package codelang.loader.bundled;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds bundled modules by name. A contract is read when first asked for, and then kept. */
public final class BundledModules {
  /** Every bundled module, in the manual's order. */
  public static final List<String> NAMES =
      List.of(
          "console",
          "env",
          "math",
          "arrays",
          "strings",
          "objects",
          "bytes",
          "json",
          "csv",
          "regex",
          "markdown",
          "xml",
          "time",
          "timer",
          "uuid",
          "fs",
          "json_store",
          "sqlite",
          "crypto",
          "jwt",
          "process",
          "tty",
          "pty",
          "syntax",
          "http_server",
          "http_client");

  /** The contracts are constants of the jar, so every build in a JVM shares them. */
  private static final Map<String, BundledModule> LOADED = new ConcurrentHashMap<>();

  /** Returns the module with this name, which is one of {@link #NAMES}. */
  public BundledModule get(String name) {
    return LOADED.computeIfAbsent(name, it -> ContractReader.read(Term.parse(contractText(it))));
  }

  /** Returns them all, in the order of {@link #NAMES}. */
  public List<BundledModule> all() {
    var modules = new ArrayList<BundledModule>();
    for (String name : NAMES) {
      modules.add(get(name));
    }
    return List.copyOf(modules);
  }

  private static String contractText(String name) {
    String resource = "/codelang/runtime/c/".concat(ContractReader.fileOf(name, ".def"));
    try (InputStream contract = BundledModules.class.getResourceAsStream(resource)) {
      if (contract == null) {
        throw new IllegalStateException("the runtime has no " + resource);
      }
      return new String(contract.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
