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
  /** Two more operands, if there are any, are those of the comparison that was asserted. */
  ASSERTION(Kinds.TRUE),
  /** For these four, the second operand is the name that the message gives. */
  ASSIGNED(Kinds.ANY),
  LINKED(Kinds.ANY),
  DEPTH(Kinds.TRUE),
  STACK(Kinds.TRUE);

  private final int kinds;

  Check(int kinds) {
    this.kinds = kinds;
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
