package codelang.codegen.emit;

import codelang.codegen.ir.Check;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Guess;
import codelang.codegen.ir.Instruction;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The C for operations that ask something about a value. */
final class Tests {
  private static final int WORDS = Kinds.NULL | Kinds.BOOLEAN | Kinds.CHAR;

  private final Body out;
  private final Instruction instruction;

  Tests(Body out, Instruction instruction) {
    this.out = out;
    this.instruction = instruction;
  }

  String equal() {
    Type left = instruction.type(0);
    Type right = instruction.type(1);
    if (left.isInteger() && right.isInteger()) {
      return compare(Repr.INTEGER);
    }
    // Read as a double, any other boxed value is a NaN, which equals nothing.
    if (left.isOnly(Kinds.NUMBER) || right.isOnly(Kinds.NUMBER)) {
      return compare(Repr.REAL);
    }
    if (left.isOnly(Kinds.BOOLEAN) && right.isOnly(Kinds.BOOLEAN)) {
      return compare(Repr.BOOLEAN);
    }
    int words = left.mayBe(Kinds.TEXT) || right.mayBe(Kinds.TEXT) ? WORDS : WORDS | Kinds.LITERAL;
    if ((Kinds.alike(left.kinds()) & right.kinds() & ~words) == 0) {
      return compare(Repr.BOXED);
    }
    if (!out.isHot()) {
      return out.callWithOperands("code_rt_equal");
    }
    int string = instruction.text(0) != null || !right.isOnly(Kinds.STRING) ? 0 : 1;
    String text = instruction.text(string);
    if (text != null) {
      return equalsText(out.boxed(1 - string), text);
    }
    return instruction.type(string).isOnly(Kinds.STRING)
        ? C.call("code_rt_equals_string", out.boxed(1 - string), out.boxed(string))
        : out.callWithOperands("code_rt_fast_equal");
  }

  private String compare(Repr repr) {
    return C.binary(out.operand(0, repr), "==", out.operand(1, repr));
  }

  private String equalsText(String boxed, String text) {
    var constant = new Constant.Text(text);
    return constant.length() == 1
        ? C.binary(boxed, "==", out.unit().data().boxed(constant))
        : C.call("code_rt_equals_bytes", boxed, C.quote(text), "" + C.utf8(text).length);
  }

  String equalsSlice() {
    String length = C.call("code_rt_string_length", out.boxed(0));
    String start = out.hold(Repr.INTEGER, out.bound(1, "0", length));
    return C.call(
        "code_rt_equals_slice", out.boxed(0), start, out.bound(2, start, length), out.boxed(3));
  }

  String isClass() {
    String name = instruction.attribute(String.class);
    Type type = instruction.type(0);
    if (type.entries() != null) {
      return out.isHot()
          ? equalsText(C.call("code_rt_fast_class_borrow", out.boxed(0)), name)
          : C.call(
              "code_rt_equal",
              C.call("code_rt_class_borrow", out.boxed(0)),
              out.unit().data().boxed(Constant.of(name)));
    }
    var tests = new StringJoiner(" || ", "(", ")").setEmptyValue("false");
    for (RecordType record : type.records()) {
      if (name.equals(record.shape().className())) {
        tests.add(hasShape(record.shape()));
      }
    }
    return tests.toString();
  }

  String hasShape(Shape shape) {
    String address = out.unit().shape(shape);
    return instruction.type(0).isOnly(Kinds.OBJECT)
        ? C.binary(out.operand(0, Repr.OBJECT) + "->shape", "==", address)
        : C.call("code_rt_has_shape", out.boxed(0), address);
  }

  void expect() {
    Check check = instruction.attribute(Check.class);
    int operands = instruction.operands().size();
    String report =
        check == Check.COMPARISON
            ? C.call("code_rt_fail_comparison", out.boxed(1), out.boxed(2))
            : C.call(
                "code_rt_fail_check", "CODE_RT_CHECK_" + check.name(), out.boxed(operands - 1));
    String condition =
        check.needsParticle()
            ? C.call("code_rt_is_particle", out.boxed(0))
            : out.isKind(0, check.kinds());
    out.exitUnless(List.of(condition), report);
  }

  void guard() {
    Guess guess = instruction.attribute(Guess.class);
    var conditions = new ArrayList<String>();
    if (guess.range() != null) {
      conditions.add(Arithmetic.isWhole(out, instruction, 0, guess.range()));
    } else if (guess.shape() != null) {
      conditions.add(hasShape(guess.shape()));
    } else {
      conditions.addAll(out.conditionsFor(0, guess.kinds()));
    }
    if (guess.layout() == Layout.UNPACKED) {
      conditions.add("!" + C.call("code_rt_is_packed", out.operand(0, Repr.ARRAY)));
    } else if (guess.layout() != Layout.NONE) {
      conditions.add(
          out.operand(0, Repr.ARRAY) + "->layout == " + out.unit().layout(guess.layout()));
    }
    out.exitUnless(conditions, null);
    Repr repr = Repr.of(instruction.result().type());
    if (guess.range() != null && !instruction.type(0).isInteger()) {
      // The test has converted it already, which the C compiler sees only in the same words.
      out.result(Repr.INTEGER, C.call("code_rt_truncate", out.operand(0, Repr.REAL)));
      return;
    }
    out.result(repr, out.operand(0, repr));
  }
}
