package codelang.compiler.linkage;

import codelang.compiler.diagnostic.Diagnostic;
import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.platform.Platform;
import codelang.compiler.resolve.NativeLink;
import codelang.compiler.source.Span;
import codelang.loader.LinkTarget;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.BundledModule.SystemPackage;
import java.util.Optional;
import java.util.function.Predicate;

/** Says which modules can be had on a platform, and why the others cannot. */
record Availability(Platform platform, Predicate<String> hasPackage) {
  /** Refuses a kind of native module that the platform cannot have. */
  void require(NativeLink link) throws RefusedException {
    LinkTarget.NativeModule module = link.module();
    String name = "'" + link.reference() + "'";
    if (module instanceof LinkTarget.JavaScript && !platform.isWasm()) {
      throw refusal(link.span(), name + " is a module in JavaScript", "build with --target wasm");
    }
    boolean isCompiled =
        module instanceof LinkTarget.SharedLibrary
            || module instanceof LinkTarget.Archive
            || (module instanceof LinkTarget.CSource source && source.isCpp());
    if (isCompiled && platform.isWasm()) {
      throw refusal(
          link.span(), "WebAssembly cannot link " + name, "link a C file, or a JavaScript module");
    }
    if (module instanceof LinkTarget.SharedLibrary && platform.isStatic()) {
      throw refusal(
          link.span(),
          platform.phrase() + " cannot load " + name,
          "link an archive or a C file, or leave out --static");
    }
  }

  /** Refuses a bundled module that a link is sure to need, if it cannot be built in. */
  void require(BundledModule module, Span link) throws RefusedException {
    String name = "module '" + module.name() + "' ";
    if (!platform.supports(module)) {
      throw refusal(
          link,
          name + "is not available for " + platform.phrase(),
          "a JavaScript module, as in link \"" + module.name() + ".js\", could do its work");
    }
    Optional<String> missing = missingPackage(module);
    if (missing.isEmpty()) {
      return;
    }
    if (platform.isNative() && !platform.isStatic()) {
      throw refusal(
          link,
          name + "needs a library that pkg-config does not find",
          "install " + missing.get() + " and pkg-config, or your system's equivalents");
    }
    throw refusal(
        link,
        name + "needs a library that is not installed for " + platform.phrase(),
        ("build what " + missing.get() + " has for it, ")
            + (platform.isStatic() ? "as archives with all that they need, " : "")
            + "and set PKG_CONFIG to a pkg-config that finds it");
  }

  /**
   * Says why a module that a computed path might name is left out, if it is.
   *
   * @param isRequired whether some other link has already brought its libraries
   */
  Optional<String> absence(BundledModule module, boolean isRequired) {
    if (!platform.supports(module)) {
      return Optional.of("it is not available for " + platform.phrase());
    }
    if (platform.isStatic() && !isRequired && !module.packages().isEmpty()) {
      return Optional.of(platform.phrase() + " has it only if some link spells out its name");
    }
    return missingPackage(module).map(name -> "install " + name + " and rebuild");
  }

  private Optional<String> missingPackage(BundledModule module) {
    return module.packages().stream()
        .filter(needed -> !hasPackage.test(needed.pkgConfigName()))
        .map(SystemPackage::debianName)
        .findFirst();
  }

  private static RefusedException refusal(Span link, String message, String help) {
    return new RefusedException(Diagnostic.error(link, message).withHelp(help));
  }
}
