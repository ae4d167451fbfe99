package codelang.compiler.linkage;

import codelang.codegen.emit.C;
import codelang.compiler.linkage.LinkTable.Listing;
import codelang.compiler.resolve.Binding;
import codelang.compiler.resolve.Handler;
import codelang.loader.bundled.BundledModule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a program's modules may push to it. */
final class Pushes {
  private final Set<String> bundledClasses = new HashSet<>();
  private boolean fromNativeCode;

  void mayComeFrom(BundledModule module) {
    if (module.pushes()) {
      bundledClasses.add("Log");
      for (BundledModule.RecordType built : module.records()) {
        bundledClasses.add(built.shape().className());
      }
    }
  }

  void mayComeFromNativeCode() {
    fromNativeCode = true;
  }

  boolean arePossible() {
    return fromNativeCode || !bundledClasses.isEmpty();
  }

  /** Returns what bundled modules ask about the handlers, so as to build only what is wanted. */
  List<Listing> listings(List<Handler> handlers) {
    var listings = new ArrayList<Listing>();
    for (Handler handler : handlers) {
      if (bundledClasses.contains(handler.className())) {
        String className = C.quote(handler.className());
        listings.add(new Listing(className, null));
        for (Binding binding : handler.fields()) {
          listings.add(new Listing(className, C.quote(binding.field())));
        }
      }
    }
    return listings;
  }
}
