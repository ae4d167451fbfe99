package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes expressions of a given type. Each is a primary or a postfix, so it fits anywhere. */
final class Expressions {
  private static final Pattern KEY_HOLE = Pattern.compile(Place.ANY_KEY);

  private final Draft draft;
  private final Dice dice;
  private final Style style;
  private final Literals literals;
  private final Scope scope;

  /** Edition 1 has no ranges, no {@code length}, and no labels but kinds and classes. */
  private final boolean editionOne;

  Expressions(Draft draft, Scope scope) {
    this.draft = draft;
    this.dice = draft.dice;
    this.style = draft.style;
    this.editionOne = scope.site() == Scope.Site.EDITION_ONE;
    this.literals = new Literals(dice, style, editionOne);
    this.scope = scope;
  }

  Literals literals() {
    return literals;
  }

  String of(Type type) {
    return of(type, dice.between(0, 2));
  }

  /** An expression with about {@code depth} levels of operators. */
  String of(Type type, int depth) {
    boolean selects = type == Scalar.INDEX || type == Scalar.KEY;
    if (!selects && dice.percent(style.oddKinds())) {
      return oddValue();
    }
    boolean small = type instanceof Scalar;
    if (dice.percent(depth <= 0 ? (small ? 70 : 90) : (small ? 15 : 40))) {
      Optional<Place> place = place(p -> type.accepts(p.type()));
      if (place.isPresent()) {
        return path(place.get());
      }
    }
    return fresh(type, depth);
  }

  /** A visible place that passes the test, preferring the newer. */
  Optional<Place> place(Predicate<Place> test) {
    List<Place> places = scope.places(test);
    return places.isEmpty() ? Optional.empty() : Optional.of(dice.pickLate(places));
  }

  /** The place's path, with an index or a key in each hole. */
  String path(Place place) {
    String keyed =
        KEY_HOLE
            .matcher(place.path())
            .replaceAll(
                hole ->
                    Matcher.quoteReplacement(dice.percent(style.oddIndices()) ? key() : safeKey()));
    String[] pieces = keyed.split(Place.ANY_INDEX, -1);
    var path = new StringBuilder(pieces[0]);
    for (int i = 1; i < pieces.length; i++) {
      path.append(dice.percent(style.oddIndices()) ? riskyIndex() : safeIndex()).append(pieces[i]);
    }
    // Now and then a field is named by text that is only known at run time.
    return dice.percent(style.oddShapes() / 4)
        ? path.toString().replaceFirst("\\.f(\\w+)$", "[\"f\" + \"$1\"]")
        : path.toString();
  }

  private String safeIndex() {
    return dice.<String>choice()
        .or(12, this::index)
        .or(editionOne ? 0 : 1, () -> "length - 1")
        .or(editionOne ? 0 : 1, () -> "length - 1 - " + index())
        .get();
  }

  /** A key that every dictionary has. */
  private String safeKey() {
    return dotted(type -> type == Scalar.KEY)
        .filter(variable -> dice.percent(75))
        .orElseGet(this::newKey);
  }

  private String newKey() {
    return dice.percent(70) ? quotedSafeKey() : binary("\"k\"", "+", index());
  }

  private String quotedSafeKey() {
    String index = index();
    return "\"k" + (Character.isDigit(index.charAt(0)) ? "" : "$") + index + "\"";
  }

  /** An index that has no index inside it. */
  private String index() {
    Optional<Place> counter = place(p -> p.type() == Scalar.INDEX && p.isDotted());
    return counter.isPresent() && dice.percent(85) ? counter.get().path() : literals.index();
  }

  private String riskyIndex() {
    return dice.<String>choice()
        .or(6, () -> index() + dice.word(" + 1", " - 1", " * 2", " / 2", " * (-1)"))
        .or(2, () -> index() + dice.word(" + ", " - ", " * 2 + ") + index())
        .or(2, () -> dotted(Type::isNumeric).orElse(editionOne ? "9" : "length"))
        .or(1, () -> index() + " + " + dice.word("4294967296", "0.5", "2147483648"))
        .get();
  }

  /** An end of a range. */
  String bound() {
    return dice.percent(70) ? index() : riskyIndex();
  }

  private Optional<String> dotted(Predicate<Type> test) {
    return place(p -> p.isDotted() && test.test(p.type())).map(Place::path);
  }

  /** A value that is unlikely to be what its place has held so far. */
  String oddValue() {
    return dice.<String>choice()
        .or(2, literals::oddNumber)
        .or(1, literals::builtWord)
        .or(3, () -> dice.word("null", "null", "true", "\"odd\"", "[]", "[1, 2.5]", "{}"))
        .or(1, () -> place(p -> true).map(this::path).orElse("null"))
        .get();
  }

  /** An expression that is more than a place. */
  String fresh(Type type, int depth) {
    if (type instanceof Scalar scalar) {
      return switch (scalar) {
        case INDEX -> depth > 0 ? binary("" + (style.rowSize() - 1), "-", index()) : index();
        case WHOLE, NUMBER -> number(scalar, depth);
        case WORD -> dice.percent(4) ? literals.builtWord() : literals.word();
        case KEY -> newKey();
        case TEXT -> text(depth);
        case BOOLEAN -> depth > 0 ? condition(depth) : dice.word("true", "false");
        case ANY -> anything(depth);
      };
    }
    if (type instanceof Type.Row row) {
      return row(row, depth);
    }
    if (type instanceof Type.Items items) {
      return items(items, depth);
    }
    if (type instanceof Type.Table table) {
      return table(table, depth);
    }
    if (type instanceof Type.Dictionary dictionary) {
      return dictionary(dictionary, depth);
    }
    if (type instanceof Type.Constant constant) {
      return constant.literal();
    }
    if (type instanceof Type.Either either) {
      return of(dice.pick(either.options()), depth);
    }
    if (type instanceof Type.Struct struct) {
      return depth > 0 && dice.percent(50) ? amended(struct, depth) : struct(struct, depth);
    }
    if (type instanceof Type.Tagged tagged) {
      return of(dice.pick(tagged.cases()), depth);
    }
    return maybe(((Type.Maybe) type).present(), depth);
  }

  private static String binary(String left, String operator, String right) {
    return "(" + left + " " + operator + " " + right + ")";
  }

  private String binary(Type type, String operator, int depth) {
    return binary(of(type, depth - 1), operator, of(type, dice.below(depth)));
  }

  private String number(Scalar type, int depth) {
    Supplier<String> literal = type == Scalar.WHOLE ? literals::whole : literals::number;
    if (depth <= 0) {
      return literal.get();
    }
    int fractional = type == Scalar.NUMBER ? 1 : 0;
    return dice.<String>choice()
        .or(12, () -> binary(type, dice.word("+", "+", "-", "-", "*"), depth))
        .or(3, () -> binary(of(type, depth - 1), "*", literal.get()))
        .or(1, () -> "(-" + of(type, depth - 1) + ")")
        .or(1, () -> detour(type, depth))
        .or(1, () -> square(of(type, 0)))
        .or(
            3 * fractional,
            () -> binary(of(type, depth - 1), "/", dice.word("2", "3", "(-4)", "0.1")))
        .or(fractional, () -> binary(type, "/", depth))
        .get();
  }

  private static String square(String number) {
    return binary(number, "*", number);
  }

  /** A value that goes into a container and straight out again. */
  private String detour(Type type, int depth) {
    if (dice.percent(50)) {
      return "[" + of(type, depth - 1) + ", " + of(type, 0) + "][" + dice.below(2) + "]";
    }
    String field = draft.name("f");
    return "{ " + field + " = " + of(type, depth - 1) + " }." + field;
  }

  private String text(int depth) {
    if (depth <= 0) {
      return dice.percent(80) ? literals.text() : dice.word(literals.word(), literals.builtWord());
    }
    Type joined = dice.pick(List.of(Scalar.TEXT, Scalar.TEXT, Scalar.NUMBER, Scalar.BOOLEAN));
    return dice.<String>choice()
        .or(4, () -> binary(of(Scalar.TEXT, depth - 1), "+", of(joined, 0)))
        .or(1, () -> binary(of(joined, 0), "+", of(Scalar.TEXT, depth - 1)))
        .or(3, () -> "\"" + splice(t -> t == Scalar.TEXT) + "-" + splice(t -> true) + "\"")
        .or(3, () -> of(Scalar.TEXT, depth - 1) + range())
        .or(1, () -> literals.text(style.rowSize()) + "[" + safeIndex() + "]")
        .or(3, () -> binary("\"\"", "+", of(Scalar.TEXT, 0) + perhapsRange() + "[" + bound() + "]"))
        .get();
  }

  private String splice(Predicate<Type> test) {
    return dotted(test).map(path -> "$" + path).orElse("");
  }

  private String perhapsRange() {
    return dice.percent(30) ? range() : "";
  }

  String range() {
    if (editionOne) {
      return "";
    }
    return dice.<String>choice()
        .or(3, () -> dice.word("[1, length)", "[0, length - 1)", "(0, length]"))
        .or(3, () -> dice.word("[", "(") + index() + ", " + safeIndex() + dice.word("]", ")"))
        .or(1, () -> dice.word("[", "(") + riskyIndex() + ", " + riskyIndex() + dice.word("]", ")"))
        .get();
  }

  /** A key of a table. They are few, so that they meet. */
  String key() {
    return dice.<String>choice()
        .or(5, this::quotedKey)
        .or(1, () -> of(Scalar.TEXT, 0))
        .or(1, () -> of(Scalar.WORD, 0))
        .or(1, () -> binary("\"k\"", "+", index()))
        .get();
  }

  private String quotedKey() {
    return dice.percent(30)
        ? "\"k" + literals.index() + "\""
        : "\"k" + splice(Type::isNumeric) + "\"";
  }

  String condition(int depth) {
    Optional<Place> subject = place(p -> true);
    Optional<Place> text = place(p -> p.type() == Scalar.TEXT);
    Optional<Place> word = place(p -> p.type() == Scalar.WORD);
    int tests = subject.isPresent() ? 1 : 0;
    return dice.<String>choice()
        .or(6, () -> binary(Scalar.NUMBER, dice.word("<", ">", "≤", "≥", "≠"), depth))
        .or(4, () -> binary(index(), dice.word("<", ">", "≤", "≥", "=", "≠"), literals.index()))
        .or(2, () -> binary(draft.palette.someType(), dice.word("=", "≠", "≠"), 1))
        .or(depth > 1 ? 6 : 0, () -> binary(Scalar.BOOLEAN, dice.word("and", "or"), depth))
        .or(1, () -> "(not " + of(Scalar.BOOLEAN, depth - 1) + ")")
        .or(2 * tests, () -> membership(subject.orElseThrow()))
        .or(tests, () -> equality(subject.orElseThrow()))
        .or(word.isPresent() ? 8 : 0, () -> sameText(path(word.orElseThrow())))
        .or(
            text.isPresent() ? 6 : 0,
            () ->
                binary(
                    path(text.orElseThrow()) + range(),
                    dice.word("=", "≠"),
                    of(Scalar.TEXT, 0) + perhapsRange()))
        .get();
  }

  /** A condition that is mostly false. */
  String rarely() {
    return place(p -> p.type().isNumeric())
        .filter(p -> dice.percent(75))
        .map(p -> "(" + path(p) + " = " + dice.between(1, style.rowSize()) + ")")
        .orElseGet(() -> condition(1));
  }

  String sameText(String word) {
    String other =
        dice.<String>choice()
            .or(3, () -> of(Scalar.WORD, 0))
            .or(1, () -> of(Scalar.TEXT, 0))
            .or(1, literals::builtWord)
            .or(2, () -> literals.rebuilt(word))
            .get();
    String operator = dice.word("=", "≠");
    return dice.percent(50) ? binary(word, operator, other) : binary(other, operator, word);
  }

  private String membership(Place place) {
    if (place.type() instanceof Type.Tagged tagged && dice.percent(50)) {
      Type.Struct chosen = dice.pick(tagged.cases());
      return chosen.className().isEmpty()
          ? "(" + path(place) + Type.Tagged.test(chosen) + ")"
          : binary(path(place) + "._class", "=", '"' + chosen.className() + '"');
    }
    if (editionOne) {
      return binary(path(place), "∈", dice.percent(70) ? place.type().kind() : "Number");
    }
    return binary(path(place), dice.word("∈", "∈", "∉"), literals.label(place.type()));
  }

  private String equality(Place place) {
    return binary(
        path(place), dice.word("=", "≠"), dice.percent(30) ? "null" : of(place.type(), 0));
  }

  /** A value of any type; often a box around another, so that loops build chains and trees. */
  private String anything(int depth) {
    if (depth <= 0) {
      return dice.percent(50) ? literals.number() : dice.word("null", "true", literals.text());
    }
    if (dice.percent(20)) {
      return binary(Scalar.ANY, "+", 1);
    }
    if (dice.percent(60)) {
      return of(draft.palette.someType(), depth - 1);
    }
    String inner = of(Scalar.ANY, 0);
    return dice.percent(50) ? "[" + inner + "]" : "{ " + draft.name("f") + " = " + inner + " }";
  }

  String array(Type element, int size, int depth) {
    var elements = new ArrayList<String>();
    for (int i = 0; i < size; i++) {
      // Mostly constants: they are compiled as data, and keep the program short.
      boolean constant = element instanceof Scalar && !dice.percent(100 / size);
      elements.add(constant ? fresh(element, 0) : of(element, depth - 1));
    }
    return "[" + String.join(", ", elements) + "]";
  }

  private String row(Type.Row row, int depth) {
    Optional<Place> same = place(p -> p.type().equals(row));
    if (same.isEmpty() || editionOne || dice.percent(25)) {
      return array(row.element(), style.rowSize(), depth);
    }
    String old = path(same.get());
    String one = array(row.element(), 1, depth);
    String at = index();
    return dice.<String>choice()
        .or(2, () -> binary(old + "[1, length)", "+", one))
        .or(1, () -> binary(one, "+", old + "[0, length - 1)"))
        .or(1, () -> binary(old + "[" + at + ", length)", "+", old + "[0, " + at + ")"))
        .or(1, () -> binary(old + "[0, " + at + ") + " + one, "+", old + "(" + at + ", length)"))
        .get();
  }

  private String items(Type.Items items, int depth) {
    if (depth <= 0) {
      return array(items.element(), dice.below(4), 0);
    }
    return dice.<String>choice()
        .or(4, () -> binary(of(items, 0), "+", addition(items.element())))
        .or(1, () -> binary(addition(items.element()), "+", of(items, 0)))
        .or(1, () -> binary(items, "+", depth))
        .or(3, () -> of(items, depth - 1) + range())
        .get();
  }

  /** What, added to an array, gives it one more element. */
  String addition(Type element) {
    boolean bare =
        (element instanceof Scalar || element instanceof Type.Struct) && dice.percent(70);
    return bare ? of(element) : "[" + of(element) + "]";
  }

  /** What can be added to a value without changing its type. */
  Optional<String> addend(Type type) {
    if (type == Scalar.WHOLE || type == Scalar.NUMBER) {
      return Optional.of(of(dice.percent(20) ? Scalar.INDEX : type));
    }
    if (type == Scalar.TEXT) {
      return Optional.of(of(dice.percent(20) ? Scalar.NUMBER : type));
    }
    if (type instanceof Type.Items items) {
      Type element = items.element();
      return Optional.of(
          dice.percent(15) ? "[" + of(element) + ", " + of(element) + "]" : addition(element));
    }
    if (type instanceof Type.Struct struct) {
      return Optional.of(changes(struct));
    }
    if (type instanceof Type.Dictionary dictionary) {
      return Optional.of("{ " + quotedSafeKey() + " = " + of(dictionary.element()) + " }");
    }
    return type instanceof Type.Table ? Optional.of(fresh(type, 0)) : Optional.empty();
  }

  private String dictionary(Type.Dictionary dictionary, int depth) {
    if (depth > 0) {
      return binary(of(dictionary, 0), "+", addend(dictionary).orElseThrow());
    }
    var entries = new ArrayList<String>();
    for (int i = 0; i < style.rowSize(); i++) {
      entries.add("k" + i + " = " + of(dictionary.element(), 0));
    }
    Collections.rotate(entries, dice.percent(20) ? 1 : 0);
    // Merged into an empty object under a computed key, it has no shape that the compiler knows.
    return dice.percent(50)
        ? braces(entries)
        : binary(addend(dictionary).orElseThrow(), "+", braces(entries));
  }

  private String table(Type.Table table, int depth) {
    if (depth > 0) {
      return binary(of(table, 0), "+", dice.percent(75) ? table(table, 0) : of(table, 0));
    }
    var entries = new ArrayList<String>();
    for (int i = dice.below(3); i > 0; i--) {
      entries.add(quotedKey() + " = " + of(table.element(), 0));
    }
    return braces(entries);
  }

  private static String braces(List<String> entries) {
    return entries.isEmpty() ? "{}" : "{ " + String.join(", ", entries) + " }";
  }

  private String struct(Type.Struct struct, int depth) {
    return (struct.className() + " " + braces(entries(struct, depth))).strip();
  }

  /** The entries of a literal of the struct, without its class. */
  List<String> entries(Type.Struct struct, int depth) {
    var entries = new ArrayList<String>();
    struct.fields().forEach(field -> entries.add(entry(field, depth - 1)));
    if (dice.percent(style.oddShapes())) {
      switch (dice.below(7)) {
        case 0, 1 -> Collections.rotate(entries, 1);
        case 2 -> entries.remove(dice.below(entries.size()));
        case 3 -> entries.add(draft.name("f") + " = " + literals.whole());
        case 4 -> entries.add(quotedKey() + " = " + literals.whole());
        default -> entries.add(entry(dice.pick(struct.fields()), 0));
      }
    }
    return entries;
  }

  private String entry(Type.Field field, int depth) {
    return field.name() + " = " + of(field.type(), depth);
  }

  private String amended(Type.Struct struct, int depth) {
    String changes = dice.percent(85) ? changes(struct) : of(struct, 0);
    String base = of(struct, depth - 1);
    return dice.percent(90) ? binary(base, "+", changes) : binary(changes, "+", base);
  }

  /** A literal with some of the struct's fields. */
  String changes(Type.Struct struct) {
    List<String> entries = entries(struct, dice.between(1, 2));
    return braces(entries.stream().filter(entry -> dice.percent(65)).toList());
  }

  /** Null, a value, or a lookup that may miss. */
  private String maybe(Type present, int depth) {
    Optional<Place> source =
        place(p -> p.type() instanceof Type.Container c && present.accepts(c.element()));
    return dice.<String>choice()
        .or(1, () -> "null")
        .or(2, () -> of(present, depth))
        .or(1, () -> byCharacter(present))
        .or(source.isPresent() ? 3 : 0, () -> lookup(source.orElseThrow()))
        .or(1, () -> of(new Type.Items(present), 0) + range() + "[" + bound() + "]")
        .get();
  }

  /** A lookup in a table whose keys are single characters. */
  String byCharacter(Type element) {
    var entries = new ArrayList<String>();
    for (int i = dice.between(2, 4); i > 0; i--) {
      entries.add(literals.text(1) + " = " + fresh(element, 0));
    }
    return braces(entries) + "[" + literals.text(style.rowSize()) + "[" + index() + "]]";
  }

  /** An element of the container, or null. */
  String lookup(Place container) {
    if (container.type() instanceof Type.Keyed) {
      return path(container) + "[" + key() + "]";
    }
    return path(container) + "[" + (dice.percent(50) ? safeIndex() : riskyIndex()) + "]";
  }
}
