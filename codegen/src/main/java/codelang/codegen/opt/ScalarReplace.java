package codelang.codegen.opt;

import codelang.codegen.opt.simplify.Simplify;
import codelang.codegen.pass.FunctionContext;

/**
 * Holds a record as its fields where hot code only takes it apart: when it goes round a loop or
 * across a join, and when it is an element of an array that holds its records inline. The record is
 * made again wherever it is needed whole, and {@link Sink} moves that out of the usual path.
 *
 * <pre>
 * b1(ball%1):                          b1(x%5):
 *     %2 = field ball%1, "x"               %3 = add x%5, 1
 *     %3 = add %2, 1              =>       jump -> b1(%3)
 *     %4 = set ball%1, "x", %3
 *     jump -> b1(%4)
 * </pre>
 */
public final class ScalarReplace {
  /** Splitting a record may show that one inside it can be split too. */
  private static final int MOST_NESTED_SPLITS = 3;

  private ScalarReplace() {}

  public static void run(FunctionContext context) {
    if (UnpackElements.run(context.function())) {
      context.edgesChanged();
      DeadCode.run(context);
      ValueNumbering.run(context);
      JumpThreading.run(context);
      settle(context);
    }
    for (int depth = 0; depth < MOST_NESTED_SPLITS && SplitParameters.run(context); depth++) {
      ValueNumbering.run(context);
      settle(context);
    }
  }

  private static void settle(FunctionContext context) {
    PropagateTypes.update(context);
    Simplify.run(context);
    ValueNumbering.run(context);
  }
}
