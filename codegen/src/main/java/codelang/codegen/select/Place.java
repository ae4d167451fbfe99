package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.choice;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Op;
import codelang.codegen.low.Expr;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.RecordType;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a part is kept, from the types of a container and a key: an instruction's first two
 * operands.
 */
final class Place {
  /** Testing more shapes than this in turn is slower than a cached lookup. */
  private static final int MOST_SHAPE_TESTS = 4;

  private static final int ASCII = 128;

  private Place() {}

  /** The slot that every object has the constant key in, or -1. */
  static int fixedSlot(Selection out) {
    String key = out.instruction().text(1);
    return key == null ? -1 : out.type(0).slotOf(key);
  }

  static Expr slot(Expr object, Expr position) {
    return call("code_rt_slots", object).at(position);
  }

  /** The position of the key in an Object, or -1. */
  static Expr find(Selection out) {
    Expr shape = out.operand(0, Repr.OBJECT).arrow("shape");
    String key = out.instruction().text(1);
    if (key != null) {
      return findConstant(out, shape, key);
    }
    Expr chosen = findAmongLiterals(out);
    if (chosen != null) {
      return chosen;
    }
    Expr searched = call(out.isHottest() ? "code_rt_find" : "code_rt_search", shape, out.boxed(1));
    Shape only = out.type(0).onlyShape();
    if (only != null && only.size() <= Short.MAX_VALUE && out.type(1).isOnly(Kinds.CHAR)) {
      return byCharacter(out, only::slot, searched);
    }
    return searched;
  }

  /** Tests for the shapes that are expected to have the key, and else asks an inline cache. */
  private static Expr findConstant(Selection out, Expr shape, String key) {
    Type type = out.type(0);
    if (type.slotOf(key) >= 0) {
      return integer(type.slotOf(key));
    }
    // One open record alone has mostly grown. Among others it may only seem to have.
    List<Shape> holders =
        type.records().stream()
            .filter(
                record ->
                    record.shape().slot(key) >= 0
                        && (!record.isOpen() || type.records().size() > 1))
            .map(RecordType::shape)
            .toList();
    boolean areFew = holders.size() <= MOST_SHAPE_TESTS;
    boolean isUsual = out.isHottest() && (!areFew || holders.isEmpty());
    String inline = type.records().isEmpty() ? "code_rt_find_as_last" : "code_rt_cached_find";
    Expr position =
        areFew && type.isClosed()
            ? integer(-1)
            : call(
                isUsual ? inline : "code_rt_find_and_cache",
                shape,
                out.boxed(1),
                out.unit().cache("CodeRtFieldCache"));
    for (int i = holders.size() - 1; i >= 0 && areFew; i--) {
      position =
          choice(
              shape.op("==", out.unit().shape(holders.get(i))),
              integer(holders.get(i).slot(key)),
              position);
    }
    return position;
  }

  /** For a key that is one of a few literals, each with a fixed slot; otherwise null. */
  private static @Nullable Expr findAmongLiterals(Selection out) {
    List<String> keys =
        out.type(1).isOnly(Kinds.CHAR | Kinds.LITERAL) ? out.type(1).texts().known() : null;
    if (keys == null || keys.stream().anyMatch(key -> out.type(0).slotOf(key) < 0)) {
      return null;
    }
    Expr position = integer(out.type(0).slotOf(keys.get(0)));
    for (String key : keys.subList(1, keys.size())) {
      position =
          choice(
              out.boxed(1).op("==", out.unit().data().boxed(Constant.of(key))),
              integer(out.type(0).slotOf(key)),
              position);
    }
    return position;
  }

  /**
   * Where the first operand has the second. Looking in a literal is how a character is classified.
   */
  static Expr positionOf(Selection out) {
    Expr searched = out.callWithOperands("code_rt_position_of");
    String text = out.instruction().text(0);
    return out.isHottest()
            && text != null
            && text.length() <= Short.MAX_VALUE
            && out.type(1).mayBe(Kinds.CHAR)
        ? byCharacter(
            out, c -> text.contains(c) ? text.codePointCount(0, text.indexOf(c)) : -1, searched)
        : searched;
  }

  /** Looks the second operand up in a table of positions, if it is an ASCII character. */
  private static Expr byCharacter(Selection out, ToIntFunction<String> position, Expr otherwise) {
    var positions = new ArrayList<Expr>();
    for (char c = 0; c < ASCII; c++) {
      positions.add(integer(position.applyAsInt(String.valueOf(c))));
    }
    Expr character = call("code_rt_ascii", out.boxed(1));
    return choice(
        character.op("<", integer(ASCII)),
        out.unit().data().table("const int16_t", positions).at(character),
        otherwise);
  }

  /** The plain layout of those of the arrays that have any element, or else {@code NONE}. */
  static Layout.Plain layout(Selection out) {
    Type type = out.type(0);
    if (type.arrays().layout() instanceof Layout.Plain known
        && known != Layout.NONE
        && known != Layout.UNPACKED) {
      return known;
    }
    return out.unit().symbols().packings().areSurelyBoxed(type)
        ? Layout.Plain.BOXED
        : Layout.Plain.NONE;
  }

  static Expr items(String elementType, Expr array) {
    return call("CODE_RT_ITEMS", name(elementType), array);
  }

  static Expr element(Selection out, Expr array, Layout layout, Expr index) {
    return items(out.unit().elementType(layout), array).at(index);
  }

  /** The element that a read is of, by way of the elements' address if it was given that. */
  static Expr elementRead(Selection out, Layout layout, Expr index) {
    Op op = out.instruction().op();
    return op == Op.VALUE_VIA || op == Op.FIELD_VIA
        ? out.whole(2).as("intptr_t").as(out.unit().elementType(layout) + " *").at(index)
        : element(out, out.operand(0, Repr.ARRAY), layout, index);
  }

  static boolean isElement(Selection out) {
    return out.type(0).isOnly(Kinds.ARRAY) && out.type(1).isOnly(Kinds.NUMBER);
  }

  /** Whether the operands name a field other than the class, of nothing but objects. */
  static boolean isPlainField(Selection out) {
    String key = out.instruction().text(1);
    return out.type(0).isOnly(Kinds.OBJECT) && key != null && !key.equals(Shape.CLASS_KEY);
  }

  static Expr inBounds(Selection out) {
    return call("code_rt_in_bounds", out.position(1), out.operand(0, Repr.ARRAY).arrow("length"));
  }
}
