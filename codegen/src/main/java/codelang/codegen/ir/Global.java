package codelang.codegen.ir;

import codelang.codegen.type.Type;

/** A variable that more than one function uses. */
public final class Global {
  private final String name;
  private Type type = Type.UNKNOWN;
  private boolean mayBeReadEarly = true;

  /** The name is unique in the program. */
  public Global(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  public void setType(Type type) {
    this.type = type;
  }

  /** Whether a handler may use it before it has been assigned. */
  public boolean mayBeReadEarly() {
    return mayBeReadEarly;
  }

  public void setMayBeReadEarly(boolean early) {
    mayBeReadEarly = early;
  }

  @Override
  public String toString() {
    return name;
  }
}
