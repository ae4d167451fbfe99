package codelang.codegen.ir;

import java.util.Locale;

/** An attribute that is only there or not. */
public enum Mark {
  /** On an {@link Op#ANCHOR}: a fast copy starts here. */
  ENTRY,
  /** On an {@link Op#ADD}: the sum is a position in a container, or its size. */
  POSITION,
  /** On a {@link Op#SLICE}: it is not kept, so it may share the bytes of a far longer String. */
  BRIEF,
  /** On a {@link Op#SPLICE_ELEMENT}: its end is its start plus one, so the start is a key. */
  ONE_FOR_ONE,

  /** On an {@link Op#INT_MULTIPLY}: its users cannot tell -0 from 0. */
  ANY_ZERO;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
