package codelang.compiler.lower;

import codelang.compiler.resolve.Expr;
import codelang.compiler.resolve.Handler;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.Particle;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The classes of particle that may come to a program from outside. Nothing is known of their
 * fields, so the fewer handlers they can reach, the more is known of the rest.
 */
final class Arrivals {
  /** The field in which a module is given a particle to push. */
  static final String THEN = "then";

  private final Set<String> expected = new HashSet<>();
  private final Set<String> emittedDirectly = new HashSet<>();
  private boolean anyIsPossible;
  private boolean anyIsExpected;

  /**
   * Notes an emit that may make a bundled module push. Its contract is null if that is not known.
   */
  void expectFrom(BundledModule module, @Nullable Particle contract, Expr particle) {
    expected.add("Exception");
    expected.add("Log");
    module.records().forEach(record -> expected.add(record.shape().className()));
    module
        .particles()
        .forEach(each -> each.answer().ifPresent(answer -> expected.add(answer.className())));
    if (contract == null || !(particle instanceof Expr.ObjectLiteral literal)) {
      expectAny();
    } else if (contract.fields().stream().anyMatch(field -> field.name().equals(THEN))) {
      literal.entries().stream()
          .filter(Arrivals::isThen)
          .forEach(entry -> expect(classOf(entry.value())));
    } else if (!contract.fields().isEmpty()) {
      allowAny(); // Some field may say what to call its pushes.
    }
  }

  private static boolean isThen(Expr.Entry entry) {
    return entry.key() instanceof Expr.StringLiteral key && key.value().equals(THEN);
  }

  private static @Nullable String classOf(Expr then) {
    if (then instanceof Expr.ObjectLiteral literal) {
      return literal.literalClass();
    }
    return then instanceof Expr.StringLiteral name ? name.value() : null;
  }

  private void expect(@Nullable String className) {
    if (className == null) {
      expectAny();
    } else {
      expected.add(className);
    }
  }

  /** Notes that any class is as likely as another, as it is from a library's host. */
  void expectAny() {
    anyIsPossible = true;
    anyIsExpected = true;
  }

  /** Notes a module of which nothing is known. */
  void allowAny() {
    anyIsPossible = true;
  }

  void noteDirectEmit(Handler handler) {
    emittedDirectly.add(handler.className());
  }

  boolean areNone() {
    return !anyIsPossible && expected.isEmpty();
  }

  boolean mayReach(Handler handler) {
    return anyIsPossible || expected.contains(handler.className());
  }

  /** A handler that the program itself calls is seldom meant for an unknown module too. */
  boolean areLikelyToReach(Handler handler) {
    return anyIsExpected
        || expected.contains(handler.className())
        || !emittedDirectly.contains(handler.className());
  }
}
