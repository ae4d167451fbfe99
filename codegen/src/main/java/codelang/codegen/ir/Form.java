package codelang.codegen.ir;

import codelang.codegen.type.Type;
import java.util.List;

/**
 * The operands and results of an operation, as its row spells them: {@code "array! index fields...
 * -> array"}. The last name on either side may end in {@code ...}, and then stands for any number.
 * Two names of results are promises that hold without inference: {@code boolean} and {@code
 * number}.
 */
public final class Form {
  private final String text;
  private final List<String> operands;
  private final List<String> results;
  private final boolean[] consumed;

  private Form(String text, List<String> operands, List<String> results) {
    this.text = text;
    this.operands = operands;
    this.results = results;
    consumed = new boolean[operands.size()];
    for (int i = 0; i < consumed.length; i++) {
      consumed[i] = operands.get(i).contains("!");
    }
  }

  static Form parse(String text) {
    int arrow = text.indexOf("->");
    return new Form(text, names(text.substring(0, arrow)), names(text.substring(arrow + 2)));
  }

  private static List<String> names(String side) {
    return side.isBlank() ? List.of() : List.of(side.strip().split(" ", -1));
  }

  public boolean allows(int operandCount, int resultCount) {
    return fits(operands, operandCount) && fits(results, resultCount);
  }

  private static boolean fits(List<String> names, int count) {
    boolean repeats = !names.isEmpty() && names.get(names.size() - 1).endsWith("...");
    return repeats ? count >= names.size() - 1 : count == names.size();
  }

  /** Whether the operation takes over a reference to this operand. */
  public boolean consumes(int operand) {
    return consumed[Math.min(operand, consumed.length - 1)];
  }

  /** What the first result is, whatever the operands are. */
  public Type evidentType() {
    return switch (results.get(0)) {
      case "boolean" -> Type.BOOLEAN;
      case "number" -> Type.NUMBER;
      default -> Type.ANY;
    };
  }

  @Override
  public String toString() {
    return text;
  }
}
