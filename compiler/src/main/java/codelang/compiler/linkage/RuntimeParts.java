package codelang.compiler.linkage;

import codelang.compiler.linkage.LinkPlan.RuntimeSource;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.BundledModule.SystemPackage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The runtime's files that go into an artifact, and how they reach their system libraries. One that
 * a link is sure to need is linked in the usual way. Any other is <em>deferred</em>: it is called
 * through the stubs of {@code modules/imports/}, and loaded by the first link that needs it.
 */
final class RuntimeParts {
  private static final String IMPORTS = "modules/imports/";

  private final Map<String, Set<String>> packagesByFile = new LinkedHashMap<>();
  private final Set<String> linked = new LinkedHashSet<>();
  private final Set<String> all = new LinkedHashSet<>();

  RuntimeParts(String entry) {
    packagesByFile.put("core/core.c", Set.of());
    packagesByFile.put(entry, Set.of());
  }

  /** Adds a module that the program is sure to link. */
  void require(BundledModule module) {
    allow(module);
    linked.addAll(packages(module));
  }

  /** Adds a module that a computed path might name. */
  void allow(BundledModule module) {
    all.addAll(packages(module));
    for (String file : module.sources()) {
      // What modules share calls no library, and must stay one object for all programs.
      boolean shared = file.startsWith("modules/support/") || file.startsWith("modules/framework/");
      packagesByFile
          .computeIfAbsent(file, unused -> new LinkedHashSet<>())
          .addAll(shared ? List.of() : packages(module));
    }
  }

  /** Adds files that need no package. */
  void add(List<String> files) {
    files.forEach(file -> packagesByFile.putIfAbsent(file, new LinkedHashSet<>()));
  }

  boolean linksPackagesOf(BundledModule module) {
    return linked.containsAll(packages(module));
  }

  List<String> linkedPackages() {
    return List.copyOf(linked);
  }

  /** Returns the symbols of the module's deferred libraries, once every module has been added. */
  List<String> deferredLibraries(BundledModule module) {
    return deferred(packages(module)).stream()
        .map(name -> "code_rt_library_" + name.replaceAll("\\W", "_"))
        .toList();
  }

  List<RuntimeSource> sources() {
    var sources = new ArrayList<RuntimeSource>();
    for (Map.Entry<String, Set<String>> file : packagesByFile.entrySet()) {
      var flags = new ArrayList<String>();
      for (String name : deferred(file.getValue())) {
        flags.addAll(List.of("-include", IMPORTS + name + ".h"));
      }
      sources.add(
          new RuntimeSource(file.getKey(), List.copyOf(file.getValue()), List.copyOf(flags)));
    }
    for (String name : deferred(all)) {
      sources.add(new RuntimeSource(IMPORTS + name + ".c", List.of(name), List.of()));
    }
    return List.copyOf(sources);
  }

  private List<String> deferred(Iterable<String> packages) {
    var deferred = new ArrayList<String>();
    for (String name : packages) {
      if (!linked.contains(name)) {
        deferred.add(name);
      }
    }
    return deferred;
  }

  private static List<String> packages(BundledModule module) {
    return module.packages().stream().map(SystemPackage::pkgConfigName).toList();
  }
}
