package codelang.compiler.lower;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Value;
import codelang.compiler.linkage.RunTimeLinks;
import codelang.compiler.resolve.Program;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.BundledModules;
import codelang.loader.bundled.Field;
import codelang.loader.bundled.Particle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Guesses which bundled module a link made at run time is to, from what is emitted to it. */
final class LikelyModules {
  /** Those whose particles cost little beside their dispatch. Every platform has them. */
  private static final List<String> CHEAP = List.of("math", "arrays", "strings", "objects");

  private final List<BundledModule> possible;

  LikelyModules(Program program, BundledModules modules) {
    possible =
        new RunTimeLinks(program)
            .possibleModules().stream().filter(CHEAP::contains).map(modules::get).toList();
  }

  /**
   * The one that reads all these fields; or of several, the one that the address is named after.
   */
  @Nullable BundledModule recipient(String addressName, String className, Literal sent) {
    List<BundledModule> fitting =
        possible.stream()
            .filter(module -> module.particle(className).filter(it -> reads(it, sent)).isPresent())
            .toList();
    return fitting.stream()
        .filter(module -> fitting.size() == 1 || addressName.contains(module.name()))
        .findFirst()
        .orElse(null);
  }

  private static boolean reads(Particle contract, Literal sent) {
    List<Value> fields =
        contract.fields().stream().map(Field::name).<Value>map(Constant::of).toList();
    return contract.pure() && fields.containsAll(sent.keys().subList(1, sent.keys().size()));
  }
}
