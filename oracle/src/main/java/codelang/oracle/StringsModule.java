package codelang.oracle;

import static codelang.oracle.Request.as;
import static codelang.oracle.Request.require;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import codelang.oracle.Value.Arr;
import codelang.oracle.Value.Bool;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Str;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The particles of {@code strings}. */
final class StringsModule {
  private static final int MAX_WIDTH = 1_000_000;

  private StringsModule() {}

  static Value answer(Request r) {
    return switch (r.className()) {
      case "Echo" -> r.any("value");
      case "Join" -> join(r.items("value"), r.text("separator"));
      case "FromCodePoints" -> fromCodePoints(r.items("value"));
      default -> onText(r, r.text("value"));
    };
  }

  /** The one particle of {@code bytes} that is modelled. */
  static Value bytes(Request r) {
    if (!r.className().equals("FromText")) {
      throw r.notModelled();
    }
    byte[] utf8 = r.text("value").getBytes(StandardCharsets.UTF_8);
    return new Arr(
        IntStream.range(0, utf8.length)
            .mapToObj(i -> new Num(Byte.toUnsignedInt(utf8[i])))
            .toList());
  }

  private static Value onText(Request r, String text) {
    return switch (r.className()) {
      case "Length" -> new Num(new Str(text).size());
      case "Upper" -> new Str(mapCase(text, Character::toUpperCase));
      case "Lower" -> new Str(mapCase(text, Character::toLowerCase));
      case "Shout" -> new Str(mapCase(text, Character::toUpperCase) + "!");
      case "Trim" -> new Str(text.replaceAll("\\A\\s+|\\s+\\z", ""));
      case "Split" -> split(text, nonEmpty(r.text("separator")));
      case "Contains" -> new Bool(folded(r, "value").contains(folded(r, "search")));
      case "StartsWith" -> new Bool(folded(r, "value").startsWith(folded(r, "search")));
      case "EndsWith" -> new Bool(folded(r, "value").endsWith(folded(r, "search")));
      case "IndexOf" -> indexOf(folded(r, "value"), folded(r, "search"));
      case "Replace" -> new Str(text.replace(nonEmpty(r.text("search")), r.text("replacement")));
      case "Slice" -> r.slice(new Str(text));
      case "Pad" -> pad(r, new Str(text));
      case "Compare" -> new Num(Integer.signum(compare(text, r.text("other"))));
      case "CodePoints" -> new Arr(text.codePoints().mapToObj(Num::new).toList());
      case "UrlEncode" -> urlEncode(text);
      default -> throw r.notModelled();
    };
  }

  /** Orders by code point, where Java's own order is by UTF-16 unit. */
  static int compare(String one, String other) {
    return Arrays.compare(one.codePoints().toArray(), other.codePoints().toArray());
  }

  private static String nonEmpty(String text) {
    require(!text.isEmpty());
    return text;
  }

  private static String mapCase(String text, IntUnaryOperator mapping) {
    return text.codePoints().map(mapping).mapToObj(Character::toString).collect(joining());
  }

  private static String folded(Request r, String field) {
    return r.flag("ignore_case")
        ? mapCase(r.text(field), c -> Character.toLowerCase(Character.toUpperCase(c)))
        : r.text(field);
  }

  private static Num indexOf(String text, String search) {
    int at = text.indexOf(search);
    return new Num(at < 0 ? -1 : text.codePointCount(0, at));
  }

  private static Arr split(String text, String separator) {
    return new Arr(Arrays.stream(text.split(Pattern.quote(separator), -1)).map(Str::new).toList());
  }

  private static Str join(List<Value> items, String separator) {
    return new Str(
        items.stream().map(item -> as(Str.class, item).value()).collect(joining(separator)));
  }

  private static Str pad(Request r, Str text) {
    long width = r.whole("width");
    String fill = nonEmpty(r.textOr("fill", " "));
    String side = r.textOr("side", "left");
    require(width >= 0 && width <= MAX_WIDTH && List.of("left", "right").contains(side));
    int missing = Math.max(0, (int) width - text.size());
    String padding = new Str(fill.repeat(missing)).slice(0, missing).value();
    return new Str(side.equals("left") ? padding + text.value() : text.value() + padding);
  }

  private static Str fromCodePoints(List<Value> items) {
    var text = new StringBuilder();
    for (Value item : items) {
      Num number = as(Num.class, item);
      require(number.isIndexBelow(Character.MAX_CODE_POINT + 1));
      int character = (int) number.value();
      require(Character.getType(character) != Character.SURROGATE);
      if (character == 0) {
        throw new NoVerdict("U+0000, which crosses no module boundary, is not modelled");
      }
      text.appendCodePoint(character);
    }
    return new Str(text.toString());
  }

  private static Str urlEncode(String text) {
    var encoded = new StringBuilder();
    for (byte b : text.getBytes(UTF_8)) {
      boolean plain = b > 0 && (Character.isLetterOrDigit(b) || "-._~".indexOf(b) >= 0);
      encoded.append(plain ? Character.toString(b) : String.format(Locale.ROOT, "%%%02X", b));
    }
    return new Str(encoded.toString());
  }
}
