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
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pure particles that are operations of the IR. Only success is inline: when one would fail,
 * the module itself is called to say why.
 */
final class Intrinsics {
  private Intrinsics() {}

  /**
   * Gives the answer's {@code value}, or null if the particle is not one of these.
   *
   * @param onFailure fills the cold block where it fails
   */
  static @Nullable Value lower(
      Builder out, String module, Particle contract, Literal sent, Runnable onFailure) {
    String name = contract.className();
    if (name.equals("Length")) {
      return length(out, sent, module.equals("arrays") ? Kinds.ARRAY : Kinds.STRING, onFailure);
    }
    var operands = new ArrayList<Value>();
    contract
        .fields()
        .forEach(field -> operands.add(sent.field(field.name(), Constant.Simple.ABSENT)));
    if (module.equals("arrays") && name.equals("Range")) {
      Value start = sent.field("start", Constant.of(0));
      Value size = attempt(out, Op.RANGE_SIZE, null, List.of(start, operands.get(1)), onFailure);
      return size == null ? null : out.value(Op.COUNT, Layout.NONE, List.of(start, size));
    }
    if (module.equals("arrays") && name.equals("Fill")) {
      return attempt(out, Op.FILL, Layout.NONE, operands, onFailure);
    }
    if (module.equals("objects")
        && (name.equals("Has") || name.equals("Delete"))
        && !operands.contains(Constant.Simple.ABSENT)) {
      Block refused = coldPath(out, onFailure);
      Value object = require(out, operands.get(0), Kinds.OBJECT, refused);
      Value key = require(out, operands.get(1), Kinds.STRING, refused);
      return name.equals("Delete")
          ? out.certain(Op.DELETE, object, key)
          : isFound(out, out.certain(Op.FIND, object, key));
    }
    if (module.equals("arrays") && (name.equals("Contains") || name.equals("IndexOf"))) {
      Value array =
          require(out, sent.field("value", Constant.NULL), Kinds.ARRAY, coldPath(out, onFailure));
      return search(out, name, array, sent.field("item", Constant.NULL));
    }
    if (module.equals("strings") && (name.equals("Compare") || name.equals("CodePoints"))) {
      Block refused = coldPath(out, onFailure);
      operands.forEach(text -> require(out, text, Kinds.STRING, refused));
      return name.equals("Compare")
          ? out.value(Op.COMPARE, null, operands)
          : out.value(Op.CODE_POINTS, Layout.NONE, operands);
    }
    if (module.equals("strings")) {
      return searchText(out, name, sent, onFailure);
    }
    for (MathFunction function : MathFunction.values()) {
      if (module.equals("math") && function.name().replace("_", "").equalsIgnoreCase(name)) {
        return attempt(out, Op.MATH, function, operands, onFailure);
      }
    }
    return null;
  }

  /** A search with an option is left to the module. */
  private static @Nullable Value searchText(
      Builder out, String name, Literal sent, Runnable onFailure) {
    Value sought = sent.field("search", Constant.NULL);
    boolean isAffix =
        (name.equals("StartsWith") || name.equals("EndsWith"))
            && sought instanceof Constant.Text affix
            && affix.length() > 0;
    if (!(isAffix || name.equals("Contains") || name.equals("IndexOf"))
        || sent.keys().contains(Constant.of("ignore_case"))
        || sent.keys().contains(Constant.of("start"))) {
      return null;
    }
    Block refused = coldPath(out, onFailure);
    Value text = require(out, sent.field("value", Constant.NULL), Kinds.STRING, refused);
    return isAffix
        ? out.value(Op.HAS_AFFIX, name.equals("EndsWith"), List.of(text, sought))
        : search(out, name, text, require(out, sought, Kinds.STRING, refused));
  }

  private static Value search(Builder out, String name, Value whole, Value part) {
    Value position = out.certain(Op.POSITION_OF, whole, part);
    return name.equals("IndexOf") ? position : isFound(out, position);
  }

  private static Value isFound(Builder out, Value position) {
    return out.certain(Op.AT_LEAST, position, Constant.of(0));
  }

  private static @Nullable Value attempt(
      Builder out, Op op, @Nullable Object attribute, List<Value> operands, Runnable onFailure) {
    if (operands.contains(Constant.Simple.ABSENT)) {
      return null;
    }
    return out.add(op, attribute, operands, 1, new Edge(coldPath(out, onFailure))).get(0);
  }

  static Value length(Builder out, Literal sent, int kinds, Runnable onFailure) {
    return out.certain(
        Op.LENGTH,
        require(out, sent.field("value", Constant.NULL), kinds, coldPath(out, onFailure)));
  }

  /** Goes on only if a value is of these kinds, and gives it. */
  private static Value require(Builder out, Value value, int kinds, Block otherwise) {
    Block next = out.newBlock();
    out.branch(out.value(Op.IS_KIND, kinds, List.of(value)), next, otherwise);
    out.continueIn(next);
    return value;
  }

  private static Block coldPath(Builder out, Runnable contents) {
    Block current = out.current();
    Block cold = out.newColdBlock();
    out.continueIn(cold);
    contents.run();
    out.continueIn(current);
    return cold;
  }
}
