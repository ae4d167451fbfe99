package codelang.oracle;

import codelang.oracle.Value.Obj;

/** Something that answers particles: a program's handlers, {@code core} or an open module. */
interface Recipient {
  Value answer(String className, Obj particle);
}
