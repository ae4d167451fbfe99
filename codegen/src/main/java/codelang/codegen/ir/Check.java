package codelang.codegen.ir;

import codelang.codegen.type.Kinds;

/** What {@link Op#EXPECT} demands. The runtime has a message for each, under the same name. */
public enum Check {
  NOT(Kinds.BOOLEAN),
  AND(Kinds.BOOLEAN),
  OR(Kinds.BOOLEAN),
  IF(Kinds.BOOLEAN),
  ASSERT(Kinds.BOOLEAN),
  LOOP(Kinds.CONTAINER),
  RANGE_START(Kinds.NUMBER),
  RANGE_END(Kinds.NUMBER),
  EMIT(Kinds.OBJECT),
  RETURN(Kinds.OBJECT),
  ASSERTION(Kinds.TRUE),
  /** An asserted comparison. Its details are the two operands. */
  COMPARISON(Kinds.TRUE, 2),
  /** For these four, the detail is the name that the message gives. */
  ASSIGNED(Kinds.ANY, 1),
  LINKED(Kinds.ANY, 1),
  DEPTH(Kinds.TRUE, 1),
  STACK(Kinds.TRUE, 1);

  private final int kinds;
  private final int details;

  Check(int kinds) {
    this(kinds, 0);
  }

  Check(int kinds, int details) {
    this.kinds = kinds;
    this.details = details;
  }

  /** How many more operands go into the report. */
  public int details() {
    return details;
  }

  /** The kinds that pass. */
  public int kinds() {
    return kinds;
  }

  /** Whether an object passes only if it is a particle. */
  public boolean needsParticle() {
    return this == EMIT || this == RETURN;
  }
}
