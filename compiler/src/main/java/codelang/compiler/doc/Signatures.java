package codelang.compiler.doc;

import codelang.loader.bundled.Answer;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.Field;
import codelang.loader.bundled.Particle;
import codelang.loader.bundled.Promise;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Spells particles and answers as {@code Class { field: type }}. */
public final class Signatures {
  /** A bound this large is a limit of the runtime, which would only distract a reader. */
  private static final long UNREMARKABLE_BOUND = 1L << 30;

  private static final int SHORT_LIST = 3;

  private Signatures() {}

  /** Spells a particle's fields, or refers to an earlier particle that has the same long list. */
  public static String request(BundledModule module, Particle particle) {
    for (Particle earlier : module.particles().subList(0, module.particles().indexOf(particle))) {
      if (particle.fields().size() > SHORT_LIST && earlier.fields().equals(particle.fields())) {
        return braced(particle.className(), List.of("the fields of " + earlier.className()));
      }
    }
    return braced(particle.className(), particle.fields().stream().map(Signatures::field).toList());
  }

  /** Returns the answer, or nothing if its shape varies. */
  public static Optional<String> answer(Particle particle) {
    return particle.answer().map(Signatures::shape);
  }

  public static String shape(Answer answer) {
    return braced(
        answer.className(),
        answer.parts().stream().map(part -> part.name() + ": " + type(part.promise())).toList());
  }

  /** Spells a class with these fields, or alone if it has none. */
  public static String braced(String className, Collection<String> fields) {
    return fields.isEmpty() ? className : className + " { " + String.join(", ", fields) + " }";
  }

  private static String field(Field field) {
    return switch (field.presence()) {
      case NEED -> field.name() + ": " + field.typeName();
      case OPTIONAL -> field.name() + "?: " + field.typeName();
      case DEFAULT -> field.name() + ": " + field.typeName() + " = " + field.defaultText();
      case LENIENT -> field.name() + ": " + field.typeName() + " else " + field.defaultText();
    };
  }

  public static String type(Promise promise) {
    if (promise instanceof Promise.Kind kind) {
      return switch (kind) {
        case ANY -> "any";
        case NULL -> "null";
        case BOOLEAN -> "Boolean";
        case NUMBER, FINITE -> "Number";
        case STRING -> "String";
        case OBJECT -> "Object";
      };
    }
    if (promise instanceof Promise.Whole whole) {
      return whole.most() < UNREMARKABLE_BOUND ? whole.least() + ".." + whole.most() : "integer";
    }
    if (promise instanceof Promise.ArrayOf array) {
      if (array.isBytes()) {
        return "bytes";
      }
      String element = type(array.element());
      if (array.element() instanceof Promise.Either) {
        return "Array of (" + element + ")";
      }
      return element.equals("any") ? "Array" : "Array of " + element;
    }
    if (promise instanceof Promise.Either either) {
      return type(either.first()) + " or " + type(either.second());
    }
    return promise instanceof Promise.TypeOf same ? "like " + same.field() : "any";
  }
}
