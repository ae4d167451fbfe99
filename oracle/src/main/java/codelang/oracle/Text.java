package codelang.oracle;

import static java.util.stream.Collectors.joining;

import codelang.oracle.Value.Arr;
import codelang.oracle.Value.Bool;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Values as splices show them. */
final class Text {
  private Text() {}

  static String of(Value value) {
    return value instanceof Str string ? string.value() : json(value);
  }

  static String json(Value value) {
    var text = new StringBuilder();
    render(value, text);
    return text.toString();
  }

  private static void render(Value value, StringBuilder text) {
    if (value instanceof Num number) {
      text.append(of(number.value()));
    } else if (value instanceof Str string) {
      text.append(quote(string.value()));
    } else if (value instanceof Bool bool) {
      text.append(bool.value());
    } else if (value instanceof Arr array) {
      text.append('[');
      for (int i = 0; i < array.items().size(); i++) {
        render(array.items().get(i), text.append(i == 0 ? "" : ","));
      }
      text.append(']');
    } else if (value instanceof Obj object) {
      text.append('{');
      for (int i = 0; i < object.entries().size(); i++) {
        Value.Entry entry = object.entries().get(i);
        text.append(i == 0 ? "" : ",").append(quote(entry.key())).append(':');
        render(entry.value(), text);
      }
      text.append('}');
    } else {
      text.append("null");
    }
  }

  private static String quote(String string) {
    return string.codePoints().mapToObj(Text::escape).collect(joining("", "\"", "\""));
  }

  private static String escape(int character) {
    int named = "\"\\\n\t\r\b\f".indexOf(character);
    if (named >= 0) {
      return "\\" + "\"\\ntrbf".charAt(named);
    }
    return character < ' '
        ? String.format(Locale.ROOT, "\\u%04x", character)
        : Character.toString(character);
  }

  /** The fewest digits that read back exactly, found by trying each count in exact arithmetic. */
  static String of(double number) {
    if (Double.isNaN(number)) {
      return "NaN";
    }
    if (Math.copySign(1, number) < 0) {
      return "-" + of(-number);
    }
    if (Double.isInfinite(number)) {
      return "inf";
    }
    var exact = new BigDecimal(number);
    for (int digits = 1; ; digits++) {
      // At a power of two the gap above is the wider, so the farther neighbour may be the one.
      for (RoundingMode mode : List.of(RoundingMode.HALF_UP, RoundingMode.UP)) {
        BigDecimal rounded = exact.round(new MathContext(digits, mode));
        if (Double.parseDouble(rounded.toString()) == number) {
          return rounded.stripTrailingZeros().toPlainString();
        }
      }
    }
  }
}
