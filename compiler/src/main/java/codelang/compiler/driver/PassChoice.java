package codelang.compiler.driver;

import codelang.codegen.Pipeline;
import codelang.codegen.pass.Pass;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

/** The passes that {@code --skip-pass} and {@code --print-after} name. */
public record PassChoice(Set<String> skipped, Set<String> printed) {
  static final PassChoice NONE = new PassChoice(Set.of(), Set.of());

  /** Checks the names that the user gave. */
  public static PassChoice of(Collection<String> skipped, Collection<String> printed) {
    printed.forEach(PassChoice::named);
    for (String name : skipped) {
      if (named(name).isRequired()) {
        throw new Failure("the pass '" + name + "' cannot be skipped: every build needs it");
      }
    }
    return new PassChoice(Set.copyOf(skipped), Set.copyOf(printed));
  }

  private static Pass named(String name) {
    Map<String, Pass> passes = Pipeline.byName();
    Pass pass = passes.get(name);
    if (pass == null) {
      throw new Failure(
          "unknown pass '" + name + "' — choose among " + String.join(", ", passes.keySet()));
    }
    return pass;
  }
}
