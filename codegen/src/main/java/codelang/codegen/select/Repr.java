package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;

import codelang.codegen.ir.Global;
import codelang.codegen.low.Expr;
import codelang.codegen.low.Variable;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Type;

/** How a value is held in C. */
enum Repr {
  BOXED("CodeRtValue", "", ""),
  INTEGER("int64_t", "", ""),
  REAL("double", "code_rt_number", "code_rt_as_number"),
  BOOLEAN("bool", "code_rt_boolean", "code_rt_as_boolean"),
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

  /** Code that calls the runtime for everything would only have to box its containers again. */
  static Repr of(Type type, boolean isInline) {
    return isInline || !type.mayBe(Kinds.CONTAINER) ? of(type) : BOXED;
  }

  /** A global's containers stay boxed, so that it can be released before it was ever assigned. */
  static Repr of(Global global) {
    return of(global.type(), false);
  }

  /** How a layout's elements are read and written. */
  static Repr of(Layout.Plain layout) {
    return switch (layout) {
      case BOOLEAN -> BOOLEAN;
      case BYTE, INT32 -> INTEGER;
      case NUMBER -> REAL;
      case NONE, BOXED, UNPACKED -> BOXED;
    };
  }

  String type() {
    return type;
  }

  Variable declare(String name) {
    return new Variable(type, name);
  }

  /** Converts an expression whose value is known to suit {@code target}. */
  Expr convert(Expr value, Repr target) {
    if (target == this) {
      return value;
    } else if (this == INTEGER) {
      return REAL.convert(value.as(REAL.type), target);
    } else if (target == INTEGER) {
      return convert(value, REAL).as(INTEGER.type);
    }
    Expr boxed = this == BOXED ? value : call(box, value);
    return target == BOXED ? boxed : call(target.unbox, boxed);
  }
}
