package codelang.codegen.ir;

/**
 * A variable as a debugger sees it. Within a function, or among those shared, the name identifies
 * it.
 *
 * @param shared whether every function sees it
 */
public record Shown(String name, boolean shared) {
  @Override
  public String toString() {
    return shared ? "@" + name : name;
  }
}
