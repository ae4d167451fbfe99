package codelang.compiler.lower;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.MathFunction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.loader.bundled.Particle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pure particles that are operations of the IR. Only success is inline: when one would fail,
 * the module itself is called to say why.
 */
final class Intrinsics {
  private final Builder out;
  private final Literal sent;
  private final Runnable onFailure;
  private @Nullable Block refusal;

  private Intrinsics(Builder out, Literal sent, Runnable onFailure) {
    this.out = out;
    this.sent = sent;
    this.onFailure = onFailure;
  }

  /**
   * Gives the answer's {@code value}, or null if the particle is not one of these.
   *
   * @param onFailure fills the cold block where it fails
   */
  static @Nullable Value lower(
      Builder out, String module, Particle contract, Literal sent, Runnable onFailure) {
    var intrinsics = new Intrinsics(out, sent, onFailure);
    return switch (module) {
      case "arrays" -> intrinsics.ofArrays(contract.className());
      case "objects" -> intrinsics.ofObjects(contract.className());
      case "strings" -> intrinsics.ofStrings(contract.className());
      case "math" -> intrinsics.ofMath(contract);
      default -> null;
    };
  }

  static Value length(Builder out, Literal sent, int kinds, Runnable onFailure) {
    return new Intrinsics(out, sent, onFailure).length(kinds);
  }

  private Value length(int kinds) {
    return out.certain(Op.LENGTH, require("value", kinds));
  }

  private @Nullable Value ofArrays(String name) {
    return switch (name) {
      case "Length" -> length(Kinds.ARRAY);
      case "Range" -> range();
      case "Fill" ->
          isSent("item")
              ? attempt(Op.FILL, Layout.NONE, List.of(field("item"), field("count")))
              : null;
      case "Contains", "IndexOf" -> search(name, require("value", Kinds.ARRAY), field("item"));
      default -> null;
    };
  }

  private Value range() {
    Value start = sent.field("start", Constant.of(0));
    Value size = attempt(Op.RANGE_SIZE, null, List.of(start, field("end")));
    return out.value(Op.COUNT, Layout.NONE, List.of(start, size));
  }

  private @Nullable Value ofObjects(String name) {
    return switch (name) {
      case "Keys" -> out.certain(Op.KEYS, require("value", Kinds.OBJECT));
      case "Has" -> isFound(byKey(Op.FIND));
      case "Delete" -> byKey(Op.DELETE);
      default -> null;
    };
  }

  private Value byKey(Op op) {
    return out.certain(op, require("value", Kinds.OBJECT), require("key", Kinds.STRING));
  }

  /** A search with an option is left to the module. */
  private @Nullable Value ofStrings(String name) {
    if (isSent("ignore_case") || isSent("start")) {
      return null;
    }
    return switch (name) {
      case "Length" -> length(Kinds.STRING);
      case "Compare" -> out.certain(Op.COMPARE, text("value"), text("other"));
      case "CodePoints" -> out.value(Op.CODE_POINTS, Layout.NONE, List.of(text("value")));
      case "Contains", "IndexOf" -> search(name, text("value"), text("search"));
      case "StartsWith", "EndsWith" ->
          field("search") instanceof Constant.Text affix && affix.length() > 0
              ? out.value(Op.HAS_AFFIX, name.equals("EndsWith"), List.of(text("value"), affix))
              : null;
      default -> null;
    };
  }

  private @Nullable Value ofMath(Particle contract) {
    for (MathFunction function : MathFunction.values()) {
      if (function.name().replace("_", "").equalsIgnoreCase(contract.className())) {
        return attempt(
            Op.MATH, function, contract.fields().stream().map(each -> field(each.name())).toList());
      }
    }
    return null;
  }

  private Value search(String name, Value whole, Value part) {
    Value position = out.certain(Op.POSITION_OF, whole, part);
    return name.equals("IndexOf") ? position : isFound(position);
  }

  private Value isFound(Value position) {
    return out.certain(Op.AT_LEAST, position, Constant.of(0));
  }

  private boolean isSent(String name) {
    return sent.keys().contains(Constant.of(name));
  }

  private Value field(String name) {
    return sent.field(name, Constant.NULL);
  }

  private Value text(String name) {
    return require(name, Kinds.STRING);
  }

  private Value attempt(Op op, @Nullable Object attribute, List<Value> operands) {
    return out.add(op, attribute, operands, 1, new Edge(refusal())).get(0);
  }

  /** Goes on only if a field is of these kinds, and gives it. */
  private Value require(String name, int kinds) {
    Value value = field(name);
    Block otherwise = refusal();
    Block next = out.newBlock();
    out.branch(out.value(Op.IS_KIND, kinds, List.of(value)), next, otherwise);
    out.continueIn(next);
    return value;
  }

  private Block refusal() {
    if (refusal == null) {
      Block current = out.current();
      refusal = out.newColdBlock();
      out.continueIn(refusal);
      onFailure.run();
      out.continueIn(current);
    }
    return refusal;
  }
}
