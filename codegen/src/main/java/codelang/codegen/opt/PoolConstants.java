package codelang.codegen.opt;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns literals of constants into static data, which costs neither code nor time.
 *
 * <pre>
 * %0 = make_array[none] 1, 2, 3
 * return %0                        =>    return static array(3)
 * </pre>
 */
public final class PoolConstants {
  private PoolConstants() {}

  public static void run(FunctionContext context) {
    var pooled = new HashMap<Value, Value>();
    context
        .function()
        .forEachInstruction(
            instruction -> {
              if (!pooled.isEmpty()) {
                instruction.replaceUses(value -> pooled.getOrDefault(value, value));
              }
              Constant constant = pool(instruction);
              if (constant != null) {
                pooled.put(instruction.result(), constant);
                instruction.become(Op.COPY, null, List.of(constant));
              }
            });
    if (!pooled.isEmpty()) {
      context.instructionsChanged();
    }
  }

  private static @Nullable Constant pool(Instruction instruction) {
    if (instruction.op() != Op.MAKE_ARRAY && instruction.op() != Op.MAKE_RECORD) {
      return null;
    }
    var parts = new ArrayList<Constant>();
    for (Value operand : instruction.operands()) {
      if (!(operand instanceof Constant constant)) {
        return null;
      }
      parts.add(constant);
    }
    Type type = instruction.result().type();
    if (instruction.op() == Op.MAKE_RECORD) {
      return new Constant.Pooled(
          instruction.attribute(Shape.class), Layout.BOXED, parts, type.only(Kinds.OBJECT));
    }
    return new Constant.Pooled(
        null, layoutFor(parts, instruction.attribute(Layout.class)), parts, type.only(Kinds.ARRAY));
  }

  private static Layout layoutFor(List<Constant> elements, Layout least) {
    if (elements.isEmpty()) {
      return least;
    }
    if (least instanceof Packing packing) {
      return elements.stream().allMatch(element -> fits(element, packing)) ? packing : Layout.BOXED;
    }
    for (Layout.Plain layout : Layout.Plain.values()) {
      if ((layout == least || (layout.compareTo((Layout.Plain) least) > 0 && layout != Layout.BYTE))
          && elements.stream().allMatch(element -> layout.holds(element.type()))) {
        return layout;
      }
    }
    return Layout.BOXED;
  }

  private static boolean fits(Constant element, Packing packing) {
    return element instanceof Constant.Pooled record
        && packing.shape().equals(record.shape())
        && packing.eachField().stream()
            .allMatch(field -> field.layout().holds(record.parts().get(field.slot()).type()));
  }
}
