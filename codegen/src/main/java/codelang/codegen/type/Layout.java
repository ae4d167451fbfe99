package codelang.codegen.type;

/** How an array's elements are packed. It never changes what a program sees. */
public enum Layout {
  /** Left to the runtime, which takes the narrowest that fits. */
  NONE,
  BOOLEAN,
  INT32,
  NUMBER,
  BOXED;

  /** The layout that is likely to hold every element of this type. */
  public static Layout expectedFor(Type element) {
    return switch (element.likely()) {
      case Kinds.BOOLEAN -> BOOLEAN;
      case Kinds.NUMBER -> element.numbers().hint() == Numbers.Hint.SMALL ? INT32 : NUMBER;
      default -> BOXED;
    };
  }

  /** Whether every value of the type can be stored without widening. */
  public boolean holds(Type value) {
    return switch (this) {
      case NONE -> false;
      case BOOLEAN -> value.isOnly(Kinds.BOOLEAN);
      case INT32 -> value.isInteger() && value.numbers().isWithin(Numbers.INT32);
      case NUMBER -> value.isOnly(Kinds.NUMBER);
      case BOXED -> true;
    };
  }

  /** What is left of an element's type once it is known to be stored this way. */
  public Type narrow(Type element) {
    return switch (this) {
      case NONE, BOXED -> element;
      case BOOLEAN -> element.only(Kinds.BOOLEAN);
      case INT32 -> element.within(Numbers.INT32);
      case NUMBER -> element.only(Kinds.NUMBER);
    };
  }
}
