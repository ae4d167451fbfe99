package codelang.codegen.emit;

import codelang.codegen.type.Layout;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;

/** How things are spelt in C. Everything that comes out is ASCII, and users' text stays text. */
public final class C {
  private C() {}

  static String call(String function, String... arguments) {
    return function + "(" + String.join(", ", arguments) + ")";
  }

  static String binary(String left, String operator, String right) {
    return "(" + left + " " + operator + " " + right + ")";
  }

  static String choice(String condition, String ifTrue, String ifFalse) {
    return "(" + condition + " ? " + ifTrue + " : " + ifFalse + ")";
  }

  /** A pointer to a temporary array of these boxed values. */
  static String values(List<String> items) {
    return items.isEmpty() ? "NULL" : "(const CodeRtValue[]){" + String.join(", ", items) + "}";
  }

  /** A literal holding the UTF-8 bytes of {@code text}. */
  public static String quote(String text) {
    var literal = new StringBuilder("\"");
    for (byte b : utf8(text)) {
      // '?' could start a trigraph. Three octal digits cannot absorb the next character.
      if (b >= ' ' && b <= '~' && "\"\\?".indexOf(b) < 0) {
        literal.append((char) b);
      } else {
        literal.append('\\').append((b >> 6) & 3).append((b >> 3) & 7).append(b & 7);
      }
    }
    return literal.append('"').toString();
  }

  static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  /** A part of an identifier. Different names give different parts. */
  static String mangle(String name) {
    var mangled = new StringBuilder();
    for (byte b : utf8(name)) {
      if (b > 0 && Character.isLetterOrDigit(b)) {
        mangled.append((char) b);
      } else {
        mangled.append('_').append(HexFormat.of().toHexDigits(b));
      }
    }
    return mangled.toString();
  }

  static String integer(double n) {
    String digits = Long.toString((long) n);
    return Math.abs(n) > Integer.MAX_VALUE
        ? call("INT64_C", digits)
        : n < 0 ? "(" + digits + ")" : digits;
  }

  static String real(double n) {
    if (!Double.isFinite(n)) {
      return Double.isNaN(n)
          ? "__builtin_nan(\"\")"
          : n < 0 ? "(-__builtin_inf())" : "__builtin_inf()";
    }
    String digits =
        Math.abs(n) < 1e9 && n == Math.rint(n)
            ? (long) Math.abs(n) + ".0"
            : Double.toHexString(Math.abs(n));
    return 1 / n < 0 ? "(-" + digits + ")" : digits;
  }

  /** A boxed Number, as a constant expression. */
  static String bits(double n) {
    return call("UINT64_C", "0x" + Long.toHexString(Double.doubleToLongBits(n)));
  }

  static String layout(Layout.Plain layout) {
    return "CODE_RT_LAYOUT_" + layout.name();
  }

  /** The C type of an element in a layout. */
  static String elementType(Layout.Plain layout) {
    return switch (layout) {
      case BOOLEAN -> "bool";
      case INT32 -> "int32_t";
      case NUMBER -> "double";
      case NONE, BOXED, UNPACKED -> "CodeRtValue";
    };
  }
}
