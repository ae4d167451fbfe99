package codelang.loader.bundled;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks a contract that a user wrote, so that {@link ContractReader} can trust it as it does ours.
 * It may promise only what can be verified in an answer, and its names will become C.
 */
final class ContractValidator {
  /** The runtime's {@code CODE_RT_MAX_DECLARED_FIELDS}. */
  private static final int MOST_FIELDS = 32;

  private static final String NUMBER = "-?(0|[1-9]\\d{0,15})(\\.\\d{1,30})?";
  private static final long SAFE_INTEGER = (1L << 53) - 1;

  private static final List<String> NUMBER_TYPES =
      List.of("NUMBER", "NOT_NEGATIVE", "POSITIVE", "INTEGER", "WHOLE");
  private static final List<String> TEXT_TYPES =
      List.of("STRING", "NON_EMPTY", "PATH", "NAME", "DATA");
  private static final List<String> OTHER_TYPES =
      List.of("ANY", "BOOLEAN", "ARRAY", "OBJECT", "BYTES");
  private static final List<String> PROMISES =
      List.of(
          "ANY NULL BOOLEAN NUMBER FINITE INTEGER COUNT POSITION STRING OBJECT ARRAY BYTES"
              .split(" ", -1));

  private final Set<String> particles = new HashSet<>();

  private ContractValidator() {}

  static void validate(List<Term> declarations) {
    if (declarations.isEmpty() || !declarations.get(0).text().equals("MODULE")) {
      throw new Term.MalformedException(1, "a contract starts with MODULE(name, IMPURE, \"doc\")");
    }
    Term header = declarations.get(0);
    takes(header, 3);
    name(header.argument(0));
    oneOf(header.argument(1), List.of("PURE", "IMPURE"));
    strings(header, 2);
    var validator = new ContractValidator();
    declarations.subList(1, declarations.size()).forEach(validator::declaration);
  }

  private void declaration(Term term) {
    switch (term.text()) {
      case "PARTICLE" -> {
        takes(term, 5);
        oneOf(term.argument(1), List.of("PURE", "IMPURE", "PUSHES"));
        distinct(term, term.arguments().get(2)).forEach(ContractValidator::field);
        answer(term.argument(3));
        addParticle(term);
      }
      case "LIKE" -> {
        takes(term, 3);
        if (!particles.contains(term.word(1))) {
          throw term.malformed("no particle '" + term.word(1) + "' comes before this");
        }
        addParticle(term);
      }
      case "RECORD" -> {
        takes(term, 3);
        shape(term);
      }
      default -> throw expected(term, List.of("PARTICLE", "LIKE", "RECORD"));
    }
    strings(term, term.arguments().size() - 1);
  }

  private void addParticle(Term term) {
    className(term.argument(0));
    if (!particles.add(term.word(0))) {
      throw term.malformed("'" + term.word(0) + "' is declared twice");
    }
  }

  private static void field(Term term) {
    switch (term.text()) {
      case "NEED", "OPTIONAL" -> takes(term, 2);
      case "DEFAULT", "LENIENT" -> takes(term, 3);
      default -> throw expected(term, List.of("NEED", "OPTIONAL", "DEFAULT", "LENIENT"));
    }
    Term type = term.argument(1);
    if (type.text().equals("WHOLE")) {
      bounds(type);
    } else {
      oneOf(
          type,
          List.of(NUMBER_TYPES, TEXT_TYPES, OTHER_TYPES).stream().flatMap(List::stream).toList());
    }
    if (term.arguments().size() == 3 && !suits(term.argument(2), type)) {
      throw term.malformed("the default of '" + term.word(0) + "' is not of its type");
    }
  }

  private static boolean suits(Term literal, Term type) {
    takes(literal, 0);
    String kind = type.text();
    boolean isAny = kind.equals("ANY");
    if (literal.isString()) {
      boolean mayBeEmpty = !kind.equals("NON_EMPTY") && !kind.equals("NAME");
      return (isAny || TEXT_TYPES.contains(kind)) && (mayBeEmpty || literal.text().length() > 2);
    }
    if (!literal.text().matches(NUMBER)) {
      return literal.text().matches("true|false")
          ? isAny || kind.equals("BOOLEAN")
          : isAny && literal.text().equals("null");
    }
    double n = Double.parseDouble(literal.text());
    return switch (kind) {
      case "NOT_NEGATIVE" -> n >= 0;
      case "POSITIVE" -> n > 0;
      case "INTEGER" -> n == Math.rint(n) && Math.abs(n) <= SAFE_INTEGER;
      case "WHOLE" -> n == Math.rint(n) && n >= bound(type, 0) && n <= bound(type, 1);
      default -> isAny || kind.equals("NUMBER");
    };
  }

  private static void answer(Term term) {
    switch (term.text()) {
      case "RESULT" -> {
        takes(term, 1);
        promise(term.argument(0));
      }
      case "ANSWER" -> {
        takes(term, 2);
        shape(term);
      }
      case "VARIES" -> takes(term, 0);
      default -> throw expected(term, List.of("RESULT", "ANSWER", "VARIES"));
    }
  }

  private static void shape(Term term) {
    className(term.argument(0));
    for (Term part : distinct(term, term.arguments().get(1))) {
      if (!part.text().equals("PART")) {
        throw expected(part, List.of("PART"));
      }
      takes(part, 2);
      promise(part.argument(1));
    }
  }

  private static void promise(Term term) {
    switch (term.text()) {
      case "WHOLE" -> bounds(term);
      case "ARRAY_OF" -> {
        takes(term, 1);
        promise(term.argument(0));
      }
      case "EITHER" -> {
        takes(term, 2);
        promise(term.argument(0));
        promise(term.argument(1));
      }
      default -> oneOf(term, PROMISES);
    }
  }

  private static void bounds(Term term) {
    takes(term, 2);
    if (bound(term, 0) > bound(term, 1)) {
      throw term.malformed("WHOLE takes the least value first");
    }
  }

  private static long bound(Term term, int index) {
    String text = term.word(index);
    if (!text.matches("0|-?[1-9]\\d{0,15}") || Math.abs(Long.parseLong(text)) > SAFE_INTEGER) {
      throw term.malformed("a bound must be a safe integer, not '" + text + "'");
    }
    return Long.parseLong(text);
  }

  /** Checks the names of some fields or parts, and returns them. */
  private static List<Term> distinct(Term owner, List<Term> members) {
    if (members.size() > MOST_FIELDS) {
      throw owner.malformed("a particle may have at most " + MOST_FIELDS + " fields");
    }
    var names = new HashSet<>(List.of("_class"));
    for (Term member : members) {
      if (!member.arguments().isEmpty() && !names.add(name(member.argument(0)))) {
        throw member.malformed("there is already a field '" + member.word(0) + "'");
      }
    }
    return members;
  }

  private static String name(Term term) {
    if (!term.text().matches("[A-Za-z_]\\w*") || !term.arguments().isEmpty()) {
      throw term.malformed("a name is ASCII letters, digits and '_', unlike '" + term.text() + "'");
    }
    return term.text();
  }

  private static void className(Term term) {
    if (!Character.isUpperCase(name(term).charAt(0)) || term.text().equals("Exception")) {
      throw term.malformed("'" + term.text() + "' cannot be a class in a contract");
    }
  }

  private static void strings(Term term, int index) {
    if (!term.arguments().get(index).stream().allMatch(Term::isString)) {
      throw term.malformed(term.text() + " ends with its description, in quotes");
    }
  }

  private static void oneOf(Term term, List<String> words) {
    if (!words.contains(term.text())) {
      throw expected(term, words);
    }
    takes(term, 0);
  }

  private static void takes(Term term, int count) {
    if (term.arguments().size() != count) {
      throw term.malformed(
          term.text() + " takes " + count + " argument(s), not " + term.arguments().size());
    }
  }

  private static Term.MalformedException expected(Term term, List<String> words) {
    return term.malformed("found '" + term.text() + "' in place of " + String.join(", ", words));
  }
}
