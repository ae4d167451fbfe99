package codelang.loader.bundled;

/**
 * What a contract guarantees about a value in a successful answer. The optimiser takes it as
 * proved. Each case says how a contract spells it.
 */
public sealed interface Promise {

  /** Spelt by name. */
  enum Kind implements Promise {
    ANY,
    NULL,
    BOOLEAN,
    NUMBER,
    /** A Number that is not infinite, a NaN or -0. */
    FINITE,
    STRING,
    /** Any Object, of any shape. */
    OBJECT
  }

  /**
   * {@code WHOLE(least, most)}: a whole number within these bounds, never -0. {@code COUNT} is a
   * length, {@code POSITION} an index or -1, and {@code INTEGER} any safe integer.
   */
  record Whole(long least, long most) implements Promise {}

  /**
   * {@code ARRAY_OF(element)}, in any layout. {@code ARRAY} has elements of any kind, and {@code
   * BYTES} whole numbers from 0 to 255.
   */
  record ArrayOf(Promise element) implements Promise {
    static ArrayOf bytes() {
      return new ArrayOf(new Whole(0, 255));
    }

    /** Returns whether it is {@code BYTES}, which modules answer in the layout of one byte each. */
    public boolean isBytes() {
      return element instanceof Whole whole && whole.least() == 0 && whole.most() == 255;
    }
  }

  /** {@code EITHER(first, second)}. */
  record Either(Promise first, Promise second) implements Promise {}

  /**
   * {@code TYPE_OF(field)}: the type of that field of the particle, which is null if it was not
   * sent. An Array keeps its layout and its type of element, though not its length.
   */
  record TypeOf(String field) implements Promise {}

  /** {@code VALUES_OF(field)}: one of the values in that Object. */
  record ValuesOf(String field) implements Promise {}

  /**
   * {@code READ_LIKE(field)}: any Number if that field is a Number, and either Boolean if it is a
   * Boolean; otherwise a String or the field's value, which is null if it was not sent.
   */
  record ReadLike(String field) implements Promise {}
}
