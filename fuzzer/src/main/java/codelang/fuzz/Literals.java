package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.List;
import java.util.stream.Collectors;

/** Number and text literals, and labels. The odd ones lie where a representation changes. */
record Literals(Dice dice, Style style, boolean editionOne) {
  /** A variable of every file, as its literal has 310 digits. */
  private static final String INFINITY = "infinity";

  private static final String NAN = "(" + INFINITY + " - " + INFINITY + ")";

  static final String DEFINE_INFINITY = INFINITY + " = 1" + "0".repeat(309);

  private static final List<Long> WHOLE_EDGES =
      List.of(
          1L << 7,
          1L << 8,
          46_341L, // Its square passes 2^31.
          1L << 16,
          94_906_266L, // Its square passes 2^53.
          1L << 30,
          1L << 31,
          1L << 31,
          1L << 31,
          3_037_000_500L, // Its square passes 2^63.
          1L << 32,
          1L << 50, // A guess that a number is an integer stops here.
          1L << 50,
          1L << 52,
          1L << 53,
          1L << 53,
          1L << 53,
          1L << 62);

  private static final List<String> ODD_NUMBERS =
      List.of(
          "(-0)",
          "(-0)",
          "0.5",
          "(-1.5)",
          "0.1",
          "2147483647.5",
          "9223372036854775808",
          "(-9223372036854775808)",
          "1000000000000000000000",
          INFINITY,
          "(-" + INFINITY + ")",
          NAN,
          NAN,
          NAN);

  /** The last is the longest literal that units share. */
  private static final List<String> WORDS =
      List.of("red", "red", "green", "k1", "k", "a", "", "ж€", "a b", "a_b", "w".repeat(64));

  String index() {
    return Integer.toString(dice.below(style.rowSize()));
  }

  String whole() {
    if (dice.percent(style.oddNumbers())) {
      return oddNumber();
    }
    return signed(dice.percent(80) ? dice.between(-3, 9) : dice.between(-1000, 1000));
  }

  String number() {
    return dice.percent(50) ? whole() : dice.word("0.5", "0.1", "2.25", "(-0.75)", "1.1", "0.001");
  }

  String oddNumber() {
    return dice.percent(30) ? dice.pick(ODD_NUMBERS) : signed(nearEdge());
  }

  /** Zero, or a number that a few small steps or doublings will take past 2^31 or 2^53. */
  String startOfASum() {
    if (style.oddNumbers() == 0 || dice.percent(50)) {
      return "0";
    }
    long start = (1L << dice.pick(List.of(31, 50, 50, 50, 53))) - dice.between(1, 9);
    return signed(dice.percent(25) ? -start : start);
  }

  long nearEdge() {
    long edge = dice.pick(WHOLE_EDGES) + dice.between(-3, 1);
    return dice.percent(25) ? -edge : edge;
  }

  static String signed(long number) {
    return number < 0 ? "(" + number + ")" : Long.toString(number);
  }

  /** One of a few texts, so that they meet. Now and then it is too long to be shared. */
  String word() {
    return '"' + (dice.percent(3) ? "w".repeat(65) : dice.pick(WORDS)) + '"';
  }

  /** A text that equals some {@link #word}, but is made at run time. */
  String builtWord() {
    return rebuilt(word());
  }

  String rebuilt(String text) {
    return editionOne ? "(\"\" + " + text + ")" : "(" + text + "[0, 1) + " + text + "[1, length))";
  }

  String text() {
    return text(dice.percent(90) ? dice.below(dice.percent(60) ? 4 : 8) : dice.between(8, 40));
  }

  String text(int size) {
    var text = new StringBuilder("\"");
    for (int i = 0; i < size; i++) {
      boolean wide = style.wideText() && dice.percent(35);
      text.append(
          wide
              ? dice.word("é", "ÿ", "ж", "€", "🐟", "\\n", "\\\"")
              : dice.word("a", "b", "k", "1", " "));
    }
    return text.append('"').toString();
  }

  /** A label that values of the type are in, or nearly in. */
  String label(Type type) {
    if (dice.percent(15)) {
      return dice.word(
          "Number",
          "String",
          "Boolean",
          "Null",
          "Array",
          "Object",
          "Particle",
          "0",
          "\"a\"",
          "true");
    }
    if (type instanceof Type.Container container) {
      String kind = type instanceof Type.Keyed ? "Object" : "Array";
      return kind + " of (" + label(container.element()) + ")";
    }
    if (type instanceof Type.Maybe maybe) {
      return label(maybe.present()) + dice.word("", " ∪ Null");
    }
    if (type instanceof Type.Struct struct) {
      return structLabel(struct);
    }
    if (type instanceof Type.Tagged tagged) {
      return label(dice.pick(tagged.cases())) + " ∪ " + label(dice.pick(tagged.cases()));
    }
    if (type instanceof Type.Either either) {
      return label(dice.pick(either.options())) + " ∪ " + label(dice.pick(either.options()));
    }
    if (type instanceof Type.Constant constant) {
      return constant.literal();
    }
    if (type == Scalar.KEY) {
      return "\"k0\" ∪ \"k1\"";
    }
    if (type.isNumeric()) {
      return dice.word("Number", "0 ∪ 1 ∪ 2", "-1 ∪ 0.5");
    }
    if (type == Scalar.ANY) {
      return dice.word("Number ∪ String", "Array", "Object", "Array of Number", "Exception");
    }
    if (type == Scalar.WORD) {
      return word() + " ∪ " + word();
    }
    return type == Scalar.TEXT ? dice.word("String", "\"a\" ∪ \"\"") : "Boolean";
  }

  private String structLabel(Type.Struct struct) {
    if (!struct.className().isEmpty() && dice.percent(60)) {
      return struct.className();
    }
    return struct.fields().stream()
        .limit(dice.between(1, 3))
        .map(field -> field.name() + " ∈ " + label(field.type()))
        .collect(Collectors.joining(", ", "{ ", dice.word(" }", ", … }")));
  }
}
