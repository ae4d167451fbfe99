package codelang.loader.bundled;

import codelang.loader.bundled.BundledModule.RecordType;
import codelang.loader.bundled.BundledModule.SystemPackage;
import codelang.loader.bundled.Promise.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Gives meaning to a contract's terms, whose grammar is in the runtime's {@code contract.h}. It
 * runs in nearly every build, on a cold JVM, and so does without lambdas, streams and reflection.
 */
final class ContractReader {
  private static final String FRAMEWORK = "modules/framework/dispatch.c";
  private static final long MOST_ELEMENTS = 0x7fff0000;
  private static final long SAFE_INTEGER = (1L << 53) - 1;

  private ContractReader() {}

  /** Returns the path within the runtime of the file that is named after a module. */
  static String fileOf(String module, String extension) {
    return String.join("/", "modules", module, module.concat(extension));
  }

  static BundledModule read(List<Term> declarations) {
    Term header = declarations.get(0);
    String name = header.word(0);
    var packages = new ArrayList<SystemPackage>();
    var sources = new ArrayList<>(List.of(fileOf(name, ".c"), FRAMEWORK));
    var particles = new LinkedHashMap<String, Particle>();
    var records = new ArrayList<RecordType>();
    for (Term term : declarations.subList(1, declarations.size())) {
      switch (term.text()) {
        case "PACKAGE" -> packages.add(new SystemPackage(term.string(0), term.string(1)));
        case "USES" -> sources.add(term.string(0));
        case "PARTICLE" -> particles.put(term.word(0), particle(name, term));
        case "LIKE" -> particles.put(term.word(0), like(name, term, particles));
        case "RECORD" -> records.add(new RecordType(shape(term), term.string(2)));
        default -> throw unknown(term);
      }
    }
    return new BundledModule(
        name,
        header.word(1).equals("PURE"),
        header.string(2),
        List.copyOf(packages),
        List.copyOf(sources),
        List.copyOf(particles.values()),
        List.copyOf(records));
  }

  private static Particle particle(String module, Term term) {
    String className = term.word(0);
    var fields = new ArrayList<Field>();
    for (Term field : term.arguments().get(2)) {
      fields.add(field(field));
    }
    return new Particle(
        className,
        BundledModule.symbol(module, className),
        constant(Particle.Effect.values(), term.argument(1)),
        List.copyOf(fields),
        answer(className, term.argument(3)),
        term.string(4));
  }

  private static Particle like(String module, Term term, Map<String, Particle> earlier) {
    Particle model = Objects.requireNonNull(earlier.get(term.word(1)), term.word(1));
    return new Particle(
        term.word(0),
        BundledModule.symbol(module, term.word(0)),
        model.effect(),
        model.fields(),
        model.answer(),
        term.string(2));
  }

  private static Field field(Term term) {
    Term type = term.argument(1);
    return switch (type.text()) {
      case "ANY" -> field(term, Kind.ANY, "any");
      case "BOOLEAN" -> field(term, Kind.BOOLEAN, "Boolean");
      case "ARRAY" -> field(term, promise(type), "Array");
      case "BYTES" -> field(term, promise(type), "bytes");
      case "DATA" -> field(term, new Promise.Either(Kind.STRING, Promise.ArrayOf.bytes()), "data");
      case "OBJECT" -> field(term, Kind.OBJECT, "Object");
      case "NUMBER" -> field(term, Kind.NUMBER, "Number");
      case "NOT_NEGATIVE" -> field(term, Kind.NUMBER, "non-negative Number");
      case "POSITIVE" -> field(term, Kind.NUMBER, "positive Number");
      case "INTEGER" -> field(term, Kind.NUMBER, "integer");
      case "WHOLE" -> field(term, Kind.NUMBER, String.join("..", type.word(0), type.word(1)));
      case "STRING", "PATH" -> field(term, Kind.STRING, "String");
      case "NON_EMPTY", "NAME" -> field(term, Kind.STRING, "non-empty String");
      default -> throw unknown(type);
    };
  }

  private static Field field(Term term, Promise type, String typeName) {
    String defaultText = term.arguments().size() > 2 ? term.word(2) : "";
    Field.Presence presence = constant(Field.Presence.values(), term);
    return new Field(term.word(0), type, typeName, presence, defaultText);
  }

  private static Optional<Answer> answer(String particle, Term term) {
    return switch (term.text()) {
      case "RESULT" -> {
        var value = new Answer.Part("value", promise(term.argument(0)));
        yield Optional.of(new Answer(particle.concat("Result"), List.of(value)));
      }
      case "ANSWER" -> Optional.of(shape(term));
      case "VARIES" -> Optional.empty();
      default -> throw unknown(term);
    };
  }

  private static Answer shape(Term term) {
    var parts = new ArrayList<Answer.Part>();
    for (Term part : term.arguments().get(1)) {
      parts.add(new Answer.Part(part.word(0), promise(part.argument(1))));
    }
    return new Answer(term.word(0), List.copyOf(parts));
  }

  private static Promise promise(Term term) {
    return switch (term.text()) {
      case "WHOLE" -> new Promise.Whole(Long.parseLong(term.word(0)), Long.parseLong(term.word(1)));
      case "COUNT" -> new Promise.Whole(0, MOST_ELEMENTS);
      case "POSITION" -> new Promise.Whole(-1, MOST_ELEMENTS);
      case "INTEGER" -> new Promise.Whole(-SAFE_INTEGER, SAFE_INTEGER);
      case "ARRAY" -> new Promise.ArrayOf(Kind.ANY);
      case "BYTES" -> Promise.ArrayOf.bytes();
      case "ARRAY_OF" -> new Promise.ArrayOf(promise(term.argument(0)));
      case "EITHER" -> new Promise.Either(promise(term.argument(0)), promise(term.argument(1)));
      case "TYPE_OF" -> new Promise.TypeOf(term.word(0));
      case "VALUES_OF" -> new Promise.ValuesOf(term.word(0));
      case "READ_LIKE" -> new Promise.ReadLike(term.word(0));
      default -> constant(Kind.values(), term);
    };
  }

  private static <E extends Enum<E>> E constant(E[] constants, Term term) {
    for (E constant : constants) {
      if (constant.name().equals(term.text())) {
        return constant;
      }
    }
    throw unknown(term);
  }

  private static IllegalArgumentException unknown(Term term) {
    return new IllegalArgumentException("a contract cannot say " + term.text() + " here");
  }
}
