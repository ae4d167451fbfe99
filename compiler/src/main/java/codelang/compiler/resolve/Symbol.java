package codelang.compiler.resolve;

import codelang.compiler.source.SourceFile;
import org.jspecify.annotations.Nullable;

/** What a name in the source stands for. Equal symbols of one program are the same thing. */
public sealed interface Symbol {
  /** A variable. */
  record Var(Variable variable) implements Symbol {}

  /**
   * A class of particles.
   *
   * @param module where the literal is sent, if that is out of the program: a module's {@code
   *     Parse} has nothing to do with the program's own
   */
  record Particle(@Nullable Target module, String className) implements Symbol {
    /** The class as the recipient of an emit to {@code target} understands it. */
    public static Particle sentTo(Target target, String className) {
      boolean isOwn = target instanceof Target.This || target instanceof Target.Base;
      return new Particle(isOwn ? null : target, className);
    }

    /** The class as the program understands it. */
    public static Particle own(String className) {
      return new Particle(null, className);
    }
  }

  /** A field of a class, which its handler's list defines. */
  record Field(Particle particle, String name) implements Symbol {}

  /** A field of the answers to a class, which its handler's {@code return}s define. */
  record AnswerField(Particle request, String name) implements Symbol {}

  /** Any other field that is read. */
  record Member(Expr.Field read) implements Symbol {}

  /** A named type. */
  record Type(String name) implements Symbol {}

  /** The alias of a module that is linked at top level. */
  record Alias(NativeLink link) implements Symbol {}

  /** A source file that a link names. */
  record File(SourceFile file) implements Symbol {}
}
