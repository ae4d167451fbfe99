package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.integer;

import codelang.codegen.ir.MathFunction;
import codelang.codegen.low.Expr;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Selects the particles of {@code math} that are operations. */
final class MathFunctions {
  private MathFunctions() {}

  static void select(Selection out) {
    MathFunction function = out.instruction().attribute(MathFunction.class);
    out.exitUnless(domainConditions(out, function), null);
    String name = function.name().toLowerCase(Locale.ROOT);
    if (function.isBitwise()) {
      out.result(Repr.INTEGER, unsigned(out, "uint32_t", bitOperator(function)));
    } else if (function != MathFunction.SQRT && Arithmetic.allIntegers(out)) {
      out.result(Repr.INTEGER, onIntegers(out, function, name));
    } else if (function == MathFunction.SQRT && !out.type(0).numbers().negativeZero()) {
      out.result(Repr.REAL, call("__builtin_sqrt", out.operand(0, Repr.REAL)));
    } else if (function == MathFunction.FLOOR && out.instruction().result().type().isInteger()) {
      out.result(Repr.INTEGER, call("code_rt_int_floor", out.operand(0, Repr.REAL)));
    } else {
      out.result(Repr.REAL, call("code_rt_real_" + name, out.operandsFrom(0, Repr.REAL)));
    }
  }

  /** Each test is of a double, which also turns away the boxed values that are not Numbers. */
  private static List<Expr> domainConditions(Selection out, MathFunction function) {
    var conditions = new ArrayList<Expr>();
    for (int i = 0; i < out.instruction().operands().size(); i++) {
      Numbers domain = function.domain(i);
      Type type = out.type(i);
      if (type.isOnly(Kinds.NUMBER) && type.numbers().isWithin(domain)) {
        continue;
      }
      boolean mayBeNegative = function == MathFunction.SQRT && type.numbers().low() < domain.low();
      conditions.add(
          function.isBitwise()
              ? out.isWhole(i, domain)
              : call(
                  mayBeNegative ? "code_rt_has_root" : "code_rt_is_finite",
                  out.operand(i, Repr.REAL)));
    }
    if (function.divides() && out.type(1).numbers().hasZero()) {
      conditions.add(
          out.operand(1, out.hasIntegers(1) ? Repr.INTEGER : Repr.REAL).op("!=", integer(0)));
    }
    if (function == MathFunction.DIV && !Arithmetic.allIntegers(out)) {
      conditions.add(
          call("code_rt_is_finite", out.operand(0, Repr.REAL).op("/", out.operand(1, Repr.REAL))));
    }
    return conditions;
  }

  private static String bitOperator(MathFunction function) {
    return switch (function) {
      case BIT_AND -> "&";
      case BIT_OR -> "|";
      case BIT_XOR -> "^";
      case SHIFT_LEFT -> "<<";
      default -> ">>";
    };
  }

  private static Expr unsigned(Selection out, String type, String operator) {
    return out.whole(0).as(type).op(operator, out.whole(1).as(type)).as("int64_t");
  }

  private static Expr onIntegers(Selection out, MathFunction function, String name) {
    if (function.isRounding()) {
      return out.whole(0);
    } else if (!function.divides()) {
      return call("code_rt_int_" + name, out.operandsFrom(0, Repr.INTEGER));
    }
    boolean isMod = function == MathFunction.MOD;
    Numbers value = out.type(0).numbers();
    Numbers by = out.type(1).numbers();
    if (value.low() >= 0 && by.low() >= 0) {
      return unsigned(
          out,
          Math.max(value.high(), by.high()) < 0x1p32 ? "uint32_t" : "uint64_t",
          isMod ? "%" : "/");
    }
    long divisor = by.isConstant() ? (long) by.low() : 0;
    if (divisor > 0 && Long.bitCount(divisor) == 1) {
      return isMod
          ? out.whole(0).op("&", integer(divisor - 1))
          : Arithmetic.wide(out).op(">>", integer(Long.numberOfTrailingZeros(divisor)));
    }
    return call("code_rt_int_" + name, out.whole(0), out.whole(1));
  }
}
