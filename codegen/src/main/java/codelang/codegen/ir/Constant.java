package codelang.codegen.ir;

import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A value known at compile time. Scalars are equal when their bits are, so 0 and -0 differ. */
public sealed interface Constant extends Value {
  Constant NULL = Simple.NULL;
  Constant MISSING = Simple.MISSING;
  Constant TRUE = Simple.TRUE;
  Constant FALSE = Simple.FALSE;

  static Constant of(double number) {
    return new Numeric(number);
  }

  static Text of(String text) {
    return new Text(text);
  }

  static Constant of(boolean truth) {
    return truth ? Simple.TRUE : Simple.FALSE;
  }

  /** The constants that carry no data. */
  enum Simple implements Constant {
    NULL,
    TRUE,
    FALSE,
    /** A field that was not sent. */
    ABSENT,
    /** A null that the program is unlikely to meet: of a missing field, or a part moved out. */
    MISSING;

    @Override
    public Type type() {
      return switch (this) {
        case NULL -> Type.NULL;
        case TRUE -> Type.of(true);
        case FALSE -> Type.of(false);
        case ABSENT -> Type.ABSENT;
        case MISSING -> Type.MISSING;
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A Number. */
  final class Numeric implements Constant {
    private final double value;
    private final Type type;

    private Numeric(double value) {
      this.value = value;
      type = Type.of(Numbers.of(value));
    }

    public double value() {
      return value;
    }

    @Override
    public Type type() {
      return type;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Numeric number && Double.compare(value, number.value) == 0;
    }

    @Override
    public int hashCode() {
      return Double.hashCode(value);
    }

    @Override
    public String toString() {
      return type.isInteger() ? Long.toString((long) value) : Double.toString(value);
    }
  }

  /** A String. */
  final class Text implements Constant {
    /** The symbol by which units share a literal spells it out. */
    public static final int LONGEST_SHARED = 64;

    private final String value;
    private final Type type;

    private Text(String value) {
      this.value = value;
      type =
          value.length() > LONGEST_SHARED
              ? Type.of(Kinds.TEXT)
              : Type.of(value, length() == 1 ? Kinds.CHAR : Kinds.LITERAL);
    }

    public String value() {
      return value;
    }

    public int length() {
      return value.codePointCount(0, value.length());
    }

    @Override
    public Type type() {
      return type;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Text text && value.equals(text.value);
    }

    @Override
    public int hashCode() {
      return value.hashCode();
    }

    @Override
    public String toString() {
      return '"' + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
  }

  /**
   * An Array, or with a shape a record, in static data. These appear only after the last inference,
   * and carry the type that it found.
   */
  final class Pooled implements Constant {
    private final @Nullable Shape shape;
    private final Layout layout;
    private final List<Constant> parts;
    private final Type type;

    public Pooled(@Nullable Shape shape, Layout layout, List<Constant> parts, Type type) {
      this.shape = shape;
      this.layout = layout;
      this.parts = List.copyOf(parts);
      this.type = type;
    }

    public @Nullable Shape shape() {
      return shape;
    }

    public Layout layout() {
      return layout;
    }

    public List<Constant> parts() {
      return parts;
    }

    @Override
    public Type type() {
      return type;
    }

    @Override
    public String toString() {
      return "static " + (shape == null ? "array(" + parts.size() + ")" : shape.toString());
    }
  }
}
