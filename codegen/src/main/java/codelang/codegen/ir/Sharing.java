package codelang.codegen.ir;

import java.util.Locale;

/** What is known of the container that a {@link Op#SET} or an {@link Op#OPEN} updates. */
public enum Sharing {
  /** It is in the body of a loop that an {@link Op#UNSHARE} comes before. */
  UNSHARED_ON_ENTRY,
  /** It may be written in place: nothing else holds it, or this closes the part that was opened. */
  UNSHARED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
