package codelang.compiler.linkage;

import codelang.loader.ModuleExport;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The symbols that a library exports.
 *
 * @param delivers whether it has the entry points through which a host lets it deliver pushes
 * @param mayBlock whether it links anything that could wait, and so reach a cancellation point
 */
record Library(
    String prefix,
    boolean isShared,
    boolean hasVars,
    boolean delivers,
    boolean mayBlock,
    List<TypedEntry> entries) {
  /** What the runtime of a shared library exports by itself. */
  private static final List<String> SHARED_EXPORTS =
      List.of("code_release", "code_module_release", "code_module_set_host");

  static Library of(LinkRequest request, boolean mayGetPushes, boolean mayBlock) {
    String prefix = CNames.prefix(request.name());
    return new Library(
        prefix,
        request.artifact() == Artifact.SHARED,
        !request.program().exports().isEmpty(),
        request.artifact() == Artifact.SHARED || mayGetPushes,
        mayBlock,
        request.typedEntries() ? TypedEntry.all(request.program(), prefix) : List.of());
  }

  String abiVersion() {
    return symbol(ModuleExport.ABI_VERSION);
  }

  String dispatch() {
    return symbol(ModuleExport.DISPATCH);
  }

  String dispatchJson() {
    return dispatch() + "_json";
  }

  String free() {
    return (isShared ? "" : prefix + "_") + "code_module_free";
  }

  boolean takesValues() {
    return entries.stream().anyMatch(TypedEntry::takesValue);
  }

  @Nullable String vars() {
    return hasVars ? symbol(ModuleExport.VARS) : null;
  }

  String drain() {
    return symbol(ModuleExport.DRAIN);
  }

  String serving() {
    return symbol(ModuleExport.SERVING);
  }

  String setHost() {
    return symbol(ModuleExport.SET_HOST_V2);
  }

  /**
   * Names the function that frees an answer which is a {@code CodeValue}, if any is. A C program
   * that links two libraries could not say whose {@code code_release} it means.
   */
  @Nullable String releaseValue() {
    return entries.stream().anyMatch(entry -> entry.struct() == null)
        ? prefix + "_release_answer"
        : null;
  }

  List<String> exports() {
    var exports = new ArrayList<>(List.of(abiVersion(), dispatch(), dispatchJson(), free()));
    for (String optional : new @Nullable String[] {vars(), releaseValue()}) {
      if (optional != null) {
        exports.add(optional);
      }
    }
    if (delivers) {
      exports.addAll(List.of(drain(), serving(), setHost()));
    }
    if (isShared) {
      exports.addAll(SHARED_EXPORTS);
    }
    entries.forEach(entry -> exports.add(entry.function()));
    return List.copyOf(exports);
  }

  private String symbol(ModuleExport export) {
    return isShared ? export.symbol() : export.symbol(prefix);
  }
}
