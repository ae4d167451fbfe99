package codelang.codegen.ir;

import java.util.List;

/** The classes that a {@link Op#DISPATCH} tells apart, in the order of its edges. */
public record Cases(List<String> classes) {
  @Override
  public String toString() {
    return String.join(", ", classes);
  }
}
