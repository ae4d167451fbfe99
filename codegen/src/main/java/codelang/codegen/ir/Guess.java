package codelang.codegen.ir;

import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Op#GUARD} tests, in constant time and without converting anything.
 *
 * @param kinds one of the language's kinds
 * @param range for a Number, the integers that it must be among
 * @param layout for an Array, the layout that it must have, or {@code NONE}
 * @param shape for an Object, the shape that it must have
 * @param isNoException for an Object, whether its class must be another than Exception
 */
public record Guess(
    int kinds,
    @Nullable Numbers range,
    Layout layout,
    @Nullable Shape shape,
    boolean isNoException) {
  /** Leaves a few bits spare, so that most sums of guessed integers need no check of their own. */
  public static final Guess INTEGER = of(Numbers.integers(-0x1p50, 0x1p50));

  public static final Guess INT32 = of(Numbers.INT32);
  public static final Guess NO_EXCEPTION = new Guess(Kinds.OBJECT, null, Layout.NONE, null, true);

  public static Guess ofKind(int kinds) {
    return new Guess(kinds, null, Layout.NONE, null, false);
  }

  public static Guess of(Numbers range) {
    return new Guess(Kinds.NUMBER, range, Layout.NONE, null, false);
  }

  public static Guess of(Layout layout) {
    return new Guess(Kinds.ARRAY, null, layout, null, false);
  }

  public static Guess of(Shape shape) {
    return new Guess(Kinds.OBJECT, null, Layout.NONE, shape, false);
  }

  /** The guess that a value can be stored in a layout, or null if any can. */
  public static @Nullable Guess fitting(Layout.Plain layout) {
    return switch (layout) {
      case BOOLEAN -> ofKind(Kinds.BOOLEAN);
      case BYTE -> of(Numbers.BYTE);
      case INT32 -> INT32;
      case NUMBER -> ofKind(Kinds.NUMBER);
      case NONE, BOXED, UNPACKED -> null;
    };
  }

  /** The values of a type that pass. */
  public Type narrow(Type type) {
    Type narrowed = range == null ? type.only(kinds) : type.within(range);
    if (shape != null) {
      narrowed = narrowed.ofShape(shape);
    }
    if (layout != Layout.NONE) {
      narrowed = narrowed.withLayout(layout);
    }
    if (isNoException) {
      narrowed = narrowed.withRecords(record -> !record.isException());
    }
    return narrowed.withLikely(kinds);
  }

  /** Whether all the values of a type pass. */
  public boolean holdsFor(Type type) {
    return type.isOnly(kinds)
        && (range == null || type.numbers().isWithin(range))
        && (layout == Layout.NONE || layout.equals(type.arrays().layout()))
        && (shape == null || shape.equals(type.onlyShape()))
        && !(isNoException && type.mayBeException());
  }

  @Override
  public String toString() {
    if (layout != Layout.NONE) {
      return "array of " + layout;
    } else if (isNoException) {
      return "no Exception";
    }
    return String.valueOf(range != null ? range : shape != null ? shape : Type.of(kinds));
  }
}
