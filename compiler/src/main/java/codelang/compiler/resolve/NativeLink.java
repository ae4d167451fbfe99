package codelang.compiler.resolve;

import codelang.compiler.source.Span;
import codelang.loader.LinkTarget;
import codelang.loader.LinkTarget.NativeModule;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.BundledModules;
import java.util.Optional;

/**
 * One top-level link to a native or bundled module.
 *
 * @param index its place in {@link Program#nativeLinks}
 * @param span the statement that first links it
 * @param reference the path or name as written
 */
public record NativeLink(
    int index, Span span, String alias, String reference, NativeModule module) {

  /** Returns the contract of a bundled module, or the one that a C file declares. */
  public Optional<BundledModule> contract(BundledModules bundled) {
    if (module instanceof LinkTarget.Bundled named) {
      return Optional.of(bundled.get(named.name()));
    }
    return module instanceof LinkTarget.CSource source
        ? Optional.ofNullable(source.contract()).map(contract -> contract.ofLink(index))
        : Optional.empty();
  }
}
