package codelang.codegen.type;

/**
 * Sets of kinds of value, as bits. Some kinds are split where the halves are worth telling apart.
 */
public final class Kinds {
  public static final int NUMBER = 1;
  public static final int FALSE = 1 << 1;
  public static final int TRUE = 1 << 2;
  public static final int NULL = 1 << 3;

  /** A String of one character, which is never a block. */
  public static final int CHAR = 1 << 4;

  /** A String of any other length, unless it is known to be a {@link #LITERAL}. */
  public static final int TEXT = 1 << 5;

  public static final int ARRAY = 1 << 6;
  public static final int OBJECT = 1 << 7;

  /** Not a value: a variable not yet assigned, or a field not sent. */
  public static final int ABSENT = 1 << 8;

  /** A String that the program spells out. There is one block for each, which is not counted. */
  public static final int LITERAL = 1 << 9;

  public static final int BOOLEAN = FALSE | TRUE;
  public static final int STRING = CHAR | TEXT | LITERAL;
  public static final int CONTAINER = ARRAY | OBJECT;
  public static final int SCALAR = NUMBER | BOOLEAN | NULL | STRING;
  public static final int COUNTED = TEXT | CONTAINER;
  public static final int ANY = SCALAR | CONTAINER;

  private Kinds() {}

  /** The smallest set of whole kinds that holds {@code kinds}. */
  public static int whole(int kinds) {
    return kinds | ((kinds & BOOLEAN) != 0 ? BOOLEAN : 0) | ((kinds & STRING) != 0 ? STRING : 0);
  }

  /** The kinds of the values that may equal one of {@code kinds}. */
  public static int alike(int kinds) {
    return (kinds & (TEXT | LITERAL)) == 0 ? kinds : kinds | TEXT | LITERAL;
  }

  /** Whether the set is exactly one of the language's six kinds. */
  public static boolean isSingle(int kinds) {
    return kinds == BOOLEAN || kinds == STRING || Integer.bitCount(kinds) == 1;
  }

  /** The same without null, unless that is all there is. Many a variable is null only at first. */
  public static int preferablyNotNull(int kinds) {
    return kinds == NULL ? kinds : kinds & ~NULL;
  }
}
