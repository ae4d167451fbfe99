package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;
import static codelang.codegen.low.Expr.not;

import codelang.codegen.ir.Check;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Guess;
import codelang.codegen.low.Expr;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Selects the operations that ask something about a value. */
final class Tests {

  private Tests() {}

  static Expr equal(Selection out) {
    Type left = out.type(0);
    Type right = out.type(1);
    if (left.isInteger() && right.isInteger()) {
      return compare(out, Repr.INTEGER);
    }
    // Read as a double, any other boxed value is a NaN, which equals nothing.
    if (left.isOnly(Kinds.NUMBER) || right.isOnly(Kinds.NUMBER)) {
      return compare(out, Repr.REAL);
    }
    if (left.isOnly(Kinds.BOOLEAN) && right.isOnly(Kinds.BOOLEAN)) {
      return compare(out, Repr.BOOLEAN);
    }
    if (Comparers.beyondWords(left, right) == 0) {
      return compare(out, Repr.BOXED);
    }
    int string = out.instruction().text(0) != null || !right.isOnly(Kinds.STRING) ? 0 : 1;
    if (!out.type(string).isOnly(Kinds.STRING)) {
      return out.isHottest()
          ? out.unit().comparers().equal(left, right, out.boxed(0), out.boxed(1))
          : out.callWithOperands("code_rt_equal");
    }
    String text = out.instruction().text(string);
    return text != null
        ? equalsText(out, out.boxed(1 - string), text)
        : call(
            out.isHottest() ? "code_rt_equals_string" : "code_rt_is_text",
            out.boxed(1 - string),
            out.boxed(string));
  }

  private static Expr compare(Selection out, Repr repr) {
    return out.operand(0, repr).op("==", out.operand(1, repr));
  }

  private static Expr equalsText(Selection out, Expr boxed, String text) {
    Constant.Text constant = Constant.of(text);
    if (constant.length() == 1) {
      return boxed.op("==", out.unit().data().boxed(constant));
    }
    return out.isHottest()
        ? call(
            "code_rt_equals_bytes",
            boxed,
            new Expr.Text(text),
            integer(text.getBytes(StandardCharsets.UTF_8).length))
        : call("code_rt_is_text", boxed, out.unit().data().boxed(constant));
  }

  static Expr equalsElement(Selection out) {
    Layout.Plain layout = Place.isElement(out) ? Place.layout(out) : Layout.Plain.NONE;
    if (!layout.isInteger() || !out.type(2).isInteger()) {
      return call(
          "code_rt_equal", call("code_rt_index_borrow", out.boxed(0), out.boxed(1)), out.boxed(2));
    }
    Expr element = Place.elementRead(out, layout, out.position(1));
    return Place.inBounds(out).op("&&", element.op("==", out.whole(2)));
  }

  static Expr equalsSlice(Selection out) {
    if (!out.isHottest()) {
      return out.callWithOperands("code_rt_range_equals");
    }
    Expr length = call("code_rt_string_length", out.boxed(0));
    Expr start = out.hold(Repr.INTEGER, out.bound(1, integer(0), length));
    return call(
        "code_rt_equals_slice", out.boxed(0), start, out.bound(2, start, length), out.boxed(3));
  }

  static Expr hasAffix(Selection out) {
    String affix = Objects.requireNonNull(out.instruction().text(1));
    return call(
        out.isHottest() ? "code_rt_fast_has_affix" : "code_rt_has_affix",
        out.boxed(0),
        out.boxed(1),
        new Expr.Text(affix),
        integer(affix.getBytes(StandardCharsets.UTF_8).length),
        out.instruction().attribute(Boolean.class) ? Expr.TRUE : Expr.FALSE);
  }

  static Expr isClass(Selection out, String name) {
    Type type = out.type(0);
    if (type.isOpaque()
        || type.records().stream()
            .anyMatch(
                record ->
                    record.isOpen()
                        && Objects.requireNonNullElse(record.shape().className(), name)
                            .equals(name))) {
      if (holdsClassAsWord(type, name)) {
        return ifObject(
            out,
            Place.slot(out.operand(0, Repr.OBJECT), integer(0))
                .op("==", out.unit().data().boxed(Constant.of(name))));
      }
      return out.isHottest()
          ? equalsText(out, call("code_rt_fast_class_borrow", out.boxed(0)), name)
          : call("code_rt_is_of_class", out.boxed(0), out.unit().data().boxed(Constant.of(name)));
    }
    var tests = new ArrayList<Expr>();
    for (RecordType record : type.records()) {
      if (name.equals(record.shape().className())) {
        tests.add(hasShape(out, record.shape()));
      }
    }
    return Expr.chain("||", tests, Expr.FALSE);
  }

  /**
   * A particle that has outgrown the compiled shapes still starts with the literal of its class.
   */
  private static boolean holdsClassAsWord(Type type, String name) {
    return !type.isOpaque()
        && !Constant.of(name).type().mayBe(Kinds.TEXT)
        && type.records().stream().allMatch(record -> record.shape().className() != null);
  }

  static Expr hasShape(Selection out, Shape shape) {
    return ifObject(
        out, out.operand(0, Repr.OBJECT).arrow("shape").op("==", out.unit().shape(shape)));
  }

  private static Expr ifObject(Selection out, Expr test) {
    return out.type(0).isOnly(Kinds.OBJECT) ? test : out.isKind(0, Kinds.OBJECT).op("&&", test);
  }

  static void expect(Selection out) {
    Check check = out.instruction().attribute(Check.class);
    Expr report =
        check == Check.COMPARISON
            ? call("code_rt_fail_comparison", out.boxed(1), out.boxed(2))
            : call(
                "code_rt_fail_check",
                name("CODE_RT_CHECK_" + check.name()),
                out.boxed(check.details()));
    out.exitUnless(
        List.of(
            check.needsParticle()
                ? call("code_rt_is_particle", out.boxed(0))
                : out.isKind(0, check.kinds())),
        report);
  }

  static void guard(Selection out) {
    Guess guess = out.instruction().attribute(Guess.class);
    var conditions = new ArrayList<Expr>();
    if (guess.range() != null) {
      conditions.add(out.isWhole(0, guess.range()));
    } else if (guess.shape() != null
        && !guess.shape().equals(out.type(0).only(Kinds.OBJECT).onlyShape())) {
      conditions.add(hasShape(out, guess.shape()));
    } else {
      conditions.addAll(out.conditionsFor(0, guess.kinds()));
    }
    if (guess.isNoException()) {
      conditions.add(not(isClass(out, Shape.EXCEPTION_CLASS)));
    } else if (guess.layout() == Layout.UNPACKED) {
      conditions.add(not(call("code_rt_is_packed", out.operand(0, Repr.ARRAY))));
    } else if (guess.layout() != Layout.NONE) {
      conditions.add(
          out.operand(0, Repr.ARRAY).arrow("layout").op("==", out.unit().layout(guess.layout())));
    }
    out.exitUnless(conditions, null);
    if (guess.range() != null && !out.type(0).isInteger()) {
      // The test has converted it already, which the C compiler sees only in the same words.
      out.result(Repr.INTEGER, call("code_rt_truncate", out.operand(0, Repr.REAL)));
    } else {
      Repr repr = out.body().locals().repr(out.instruction().result());
      out.result(repr, out.operand(0, repr));
    }
  }

  static void inBounds(Selection out) {
    out.exitUnless(call("code_rt_in_bounds", out.whole(0), out.whole(1)));
    out.result(Repr.INTEGER, out.whole(0));
  }

  static void spans(Selection out) {
    Expr limit = out.whole(1).as("int64_t");
    Expr end = out.instruction().attribute(Boolean.class) ? limit.op("+", integer(1)) : limit;
    List<Expr> offsets = out.operandsFrom(3, Repr.INTEGER);
    offsets.add(0, integer(0).as("int64_t"));
    out.exitUnless(
        call(
            "code_rt_spans",
            out.whole(0),
            end,
            out.whole(2),
            Expr.chain("+", offsets, integer(0))));
  }
}
