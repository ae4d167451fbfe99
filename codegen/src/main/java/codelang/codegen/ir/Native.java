package codelang.codegen.ir;

import codelang.codegen.type.Type;
import java.util.List;

/**
 * A particle of a bundled module, called directly.
 *
 * @param link the top-level link whose instance it is given, or -1 if it needs none
 * @param pushed the operand that it may later push to the program, or -1
 * @param answer what its contract promises of each result
 */
public record Native(String symbol, int link, int pushed, List<Promise> answer) {
  /** A set of values, which may depend on the operands. */
  public sealed interface Promise {}

  /** The values of a type that has no cell of its own. */
  public record Plain(Type type) implements Promise {}

  /** Arrays of such elements, which may be known to come as bytes. */
  public record ArrayOf(Promise element, boolean isBytes) implements Promise {}

  /** The values of either. */
  public record Either(Promise first, Promise second) implements Promise {}

  /** An operand, or an Array of some of its elements. */
  public record Like(int operand) implements Promise {}

  /** A value in an operand that is an Object. */
  public record ValueOf(int operand) implements Promise {}

  /** An operand, or text read as a Number or Boolean if the operand is one. */
  public record Setting(int operand) implements Promise {}

  @Override
  public String toString() {
    return symbol;
  }
}
