package codelang.codegen.emit;

import codelang.codegen.ir.Global;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Type;

/** How a value is held in C. */
enum Repr {
  BOXED("CodeRtValue ", "", ""),
  INTEGER("int64_t ", "code_rt_number", "(int64_t)code_rt_as_number"),
  REAL("double ", "code_rt_number", "code_rt_as_number"),
  BOOLEAN("bool ", "code_rt_boolean", "code_rt_as_boolean"),
  ARRAY("CodeRtArray *", "code_rt_box_array", "code_rt_as_array"),
  OBJECT("CodeRtObject *", "code_rt_box_object", "code_rt_as_object");

  private final String type;
  private final String box;
  private final String unbox;

  Repr(String type, String box, String unbox) {
    this.type = type;
    this.box = box;
    this.unbox = unbox;
  }

  static Repr of(Type type) {
    return switch (type.kinds()) {
      case Kinds.NUMBER -> type.isInteger() ? INTEGER : REAL;
      case Kinds.BOOLEAN, Kinds.TRUE, Kinds.FALSE -> BOOLEAN;
      case Kinds.ARRAY -> ARRAY;
      case Kinds.OBJECT -> OBJECT;
      default -> BOXED;
    };
  }

  /** A global's containers stay boxed, so that it can be released before it was ever assigned. */
  static Repr of(Global global) {
    return global.type().mayBe(Kinds.CONTAINER) ? BOXED : of(global.type());
  }

  /** How a layout's elements are read and written. */
  static Repr of(Layout.Plain layout) {
    return switch (layout) {
      case BOOLEAN -> BOOLEAN;
      case INT32 -> INTEGER;
      case NUMBER -> REAL;
      case NONE, BOXED, UNPACKED -> BOXED;
    };
  }

  String declare(String name) {
    return type + name;
  }

  /** Converts an expression whose value is known to suit {@code target}. */
  String convert(String expression, Repr target) {
    if (target == this) {
      return expression;
    }
    if (isNumeric() && target.isNumeric()) {
      return C.call(target == REAL ? "(double)" : "(int64_t)", expression);
    }
    String held = this == INTEGER ? convert(expression, REAL) : expression;
    String boxed = this == BOXED ? held : C.call(box, held);
    return target == BOXED ? boxed : C.call(target.unbox, boxed);
  }

  private boolean isNumeric() {
    return this == INTEGER || this == REAL;
  }
}
