package codelang.loader.bundled;

import codelang.loader.bundled.Term.MalformedException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The contract that a C module declares, in the grammar of the bundled modules' contracts.
 *
 * @param fieldTypes how each field's type is spelt, such as {@code WHOLE(0, 9)}, by {@link #key}
 */
public record DeclaredContract(BundledModule module, Map<String, String> fieldTypes) {
  /** Says what is wrong with a contract's text. */
  public static final class InvalidException extends Exception {
    private static final long serialVersionUID = 1L;

    InvalidException(MalformedException cause) {
      super("line " + cause.line() + ": " + cause.getMessage(), cause);
    }
  }

  public static DeclaredContract parse(String text) throws InvalidException {
    try {
      List<Term> declarations = Term.parse(text);
      ContractValidator.validate(declarations);
      return new DeclaredContract(ContractReader.read(declarations), fieldTypes(declarations));
    } catch (MalformedException e) {
      throw new InvalidException(e);
    }
  }

  /** Returns the contract of one link. Each link of a file has functions of its own. */
  public BundledModule ofLink(int link) {
    List<Particle> particles =
        module.particles().stream()
            .map(
                it ->
                    new Particle(
                        it.className(),
                        BundledModule.symbol("link" + link, it.className()),
                        it.effect(),
                        it.fields(),
                        it.answer(),
                        it.doc()))
            .toList();
    return new BundledModule(
        module.name(), false, module.doc(), List.of(), List.of(), particles, module.records());
  }

  /** Returns the type of a particle's field as the runtime's {@code fields.h} names it. */
  public String typeOf(Particle particle, Field field) {
    return fieldTypes.getOrDefault(key(particle.className(), field.name()), "ANY");
  }

  private static String key(String className, String field) {
    return className + "." + field;
  }

  private static Map<String, String> fieldTypes(List<Term> declarations) {
    var fieldsByClass = new HashMap<String, List<Term>>();
    var types = new HashMap<String, String>();
    for (Term term : declarations) {
      List<Term> fields =
          switch (term.text()) {
            case "PARTICLE" -> term.arguments().get(2);
            case "LIKE" -> fieldsByClass.getOrDefault(term.word(1), List.of());
            default -> List.of();
          };
      if (!fields.isEmpty()) {
        fieldsByClass.put(term.word(0), fields);
      }
      for (Term field : fields) {
        Term type = field.argument(1);
        String bounds =
            type.arguments().isEmpty() ? "" : "(" + type.word(0) + ", " + type.word(1) + ")";
        types.put(key(term.word(0), field.word(0)), type.text() + bounds);
      }
    }
    return Map.copyOf(types);
  }
}
