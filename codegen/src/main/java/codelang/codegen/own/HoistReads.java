package codelang.codegen.own;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.type.Kinds;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * Reads a Number or a Boolean from a container before the container is given away, and not after.
 * It then need not be retained for the read's sake.
 *
 * <pre>
 * %3 = set tasks%0, i%1, task%2        %4 = field task%2, "priority"
 * %4 = field task%2, "priority"   =>   %3 = set tasks%0, i%1, task%2
 * </pre>
 */
public final class HoistReads {
  private HoistReads() {}

  public static void run(FunctionContext context) {
    var moves = new LinkedHashMap<Uses.Use, Uses.Use>();
    for (Block block : context.hotBlocks()) {
      for (Instruction read : block.instructions()) {
        if (isCheapRead(read) && read.operand(0) instanceof Register container) {
          var use = new Uses.Use(block, read, null, 0);
          context.uses().of(container).stream()
              .filter(other -> givesAwayBefore(other, use, context.cfg()))
              .findFirst()
              .ifPresent(other -> moves.put(use, other));
        }
      }
    }
    moves.forEach(
        (read, giving) -> {
          read.block().instructions().remove(read.instruction());
          read.instruction().setOperandTypes(null);
          giving.block().addBefore(giving.instruction(), read.instruction());
        });
    if (!moves.isEmpty()) {
      context.instructionsChanged();
    }
  }

  /** Going by the container's own type, since the tests on the way are left behind. */
  private static boolean isCheapRead(Instruction read) {
    return !read.hasExit()
        && read.isScalar()
        && switch (read.op()) {
          case FIELD ->
              read.operand(0).type().isOnlyRecords() && read.operand(0).type() == read.type(0);
          case LENGTH -> read.operand(0).type().isOnly(Kinds.ARRAY);
          default -> false;
        };
  }

  private static boolean givesAwayBefore(Uses.Use use, Uses.Use read, Cfg cfg) {
    Instruction user = use.instruction();
    if (use.edge() != null || user.op() == Op.CALL || !Consumption.consumes(user, use.index())) {
      return false;
    }
    List<Instruction> instructions = use.block().instructions();
    return use.block() == read.block()
        ? instructions.indexOf(user) < instructions.indexOf(read.instruction())
        : cfg.dominates(use.block(), read.block());
  }
}
