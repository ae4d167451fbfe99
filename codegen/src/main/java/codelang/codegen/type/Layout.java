package codelang.codegen.type;

import java.util.Locale;

/** How an array's elements are stored. It never changes what a program sees. */
public sealed interface Layout permits Layout.Plain, Packing {
  /** Left to the runtime, which takes the narrowest that fits. */
  Layout NONE = Plain.NONE;

  Layout BOOLEAN = Plain.BOOLEAN;
  Layout BYTE = Plain.BYTE;
  Layout INT32 = Plain.INT32;
  Layout NUMBER = Plain.NUMBER;
  Layout BOXED = Plain.BOXED;

  /** Any but a packing. No array is made with this; it is only ever found out. */
  Layout UNPACKED = Plain.UNPACKED;

  /** The plain layout that is likely to hold every element of this type. */
  static Plain expectedFor(Type element) {
    return switch (element.likely()) {
      case Kinds.BOOLEAN -> Plain.BOOLEAN;
      case Kinds.NUMBER ->
          element.numbers().hint() == Numbers.Hint.SMALL ? Plain.INT32 : Plain.NUMBER;
      default -> Plain.BOXED;
    };
  }

  /** Whether every value of the type is known to be stored without widening. */
  boolean holds(Type value);

  /** What is left of an element's type once it is known to be stored this way. */
  Type narrow(Type element);

  /** The layouts whose elements are single values, from the narrowest to the widest. */
  enum Plain implements Layout {
    NONE,
    BOOLEAN,
    BYTE,
    INT32,
    NUMBER,
    BOXED,
    UNPACKED;

    @Override
    public boolean holds(Type value) {
      return switch (this) {
        case NONE, UNPACKED -> false;
        case BOOLEAN -> value.isOnly(Kinds.BOOLEAN);
        case BYTE -> value.isInteger() && value.numbers().isWithin(Numbers.BYTE);
        case INT32 -> value.isInteger() && value.numbers().isWithin(Numbers.INT32);
        case NUMBER -> value.isOnly(Kinds.NUMBER);
        case BOXED -> true;
      };
    }

    @Override
    public Type narrow(Type element) {
      return switch (this) {
        case NONE, BOXED, UNPACKED -> element;
        case BOOLEAN -> element.only(Kinds.BOOLEAN);
        case BYTE -> element.within(Numbers.BYTE);
        case INT32 -> element.within(Numbers.INT32);
        case NUMBER -> element.only(Kinds.NUMBER);
      };
    }

    public boolean isInteger() {
      return this == BYTE || this == INT32;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
