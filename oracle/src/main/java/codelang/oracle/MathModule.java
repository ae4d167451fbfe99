package codelang.oracle;

import static codelang.oracle.Request.require;

import codelang.oracle.Value.Str;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** The particles of {@code math} whose every bit is the same on all platforms. */
final class MathModule {
  private MathModule() {}

  static Value answer(Request r) {
    if (r.className().equals("Format")) {
      return format(r.number("value"), r.whole("decimals"));
    }
    return Request.result(
        switch (r.className()) {
          case "Floor" -> Math.floor(r.number("value"));
          case "Ceil" -> Math.ceil(r.number("value"));
          case "Trunc" -> truncate(r.number("value"));
          case "Round" -> round(r.number("value"));
          case "Abs" -> Math.abs(r.number("value"));
          case "Double" -> 2 * r.number("value");
          case "Sqrt" -> Math.sqrt(r.number("value"));
          case "Min" -> Math.min(r.number("value"), r.number("other"));
          case "Max" -> Math.max(r.number("value"), r.number("other"));
          case "Div" -> Math.floor(r.number("value") / r.number("by"));
          case "Mod" -> modulo(r.number("value"), r.number("by"));
          case "Parse" -> parse(r.text("text"));
          case "Sum" -> sum(r.items("value"));
          case "BitAnd" -> (double) (bits(r, "value") & bits(r, "other"));
          case "BitOr" -> (double) (bits(r, "value") | bits(r, "other"));
          case "BitXor" -> (double) (bits(r, "value") ^ bits(r, "other"));
          case "ShiftLeft" -> (double) ((bits(r, "value") << distance(r)) & 0xffff_ffffL);
          case "ShiftRight" -> (double) (bits(r, "value") >> distance(r));
          default -> throw r.notModelled();
        });
  }

  static double sum(List<Value> items) {
    double total = 0;
    for (Value item : items) {
      total += Request.finite(item);
    }
    return total;
  }

  private static Str format(double value, long decimals) {
    require(decimals >= 0 && decimals <= 100);
    var digits = new BigDecimal(Math.abs(value)).setScale((int) decimals, RoundingMode.HALF_EVEN);
    return new Str((Math.copySign(1, value) < 0 ? "-" : "") + digits.toPlainString());
  }

  private static double parse(String text) {
    require(text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?"));
    return Double.parseDouble(text);
  }

  private static double truncate(double value) {
    return value < 0 ? Math.ceil(value) : Math.floor(value);
  }

  private static double round(double value) {
    double whole = truncate(value);
    return Math.abs(value - whole) >= 0.5 ? whole + Math.signum(value) : whole;
  }

  private static double modulo(double value, double by) {
    double rest = value % by;
    return rest != 0 && (rest < 0) != (by < 0) ? rest + by : rest;
  }

  private static long bits(Request r, String field) {
    long bits = r.whole(field);
    require(bits >= 0 && bits < 1L << 32);
    return bits;
  }

  private static long distance(Request r) {
    long by = r.whole("by");
    require(by >= 0 && by < 32);
    return by;
  }
}
