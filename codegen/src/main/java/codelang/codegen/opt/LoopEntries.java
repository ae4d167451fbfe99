package codelang.codegen.opt;

import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A loop over a container holds every entry, so that changing one would copy it. But a loop never
 * returns to an entry, and can go on with a version of its own that lacks the current one.
 */
final class LoopEntries {
  private LoopEntries() {}

  /**
   * Has loops let go of the entries that are opened, by their keys, to change a part. Says whether
   * any did.
   */
  static boolean letGoWhereOpened(FunctionContext context) {
    var holders = new Holders(context);
    var openings = new LinkedHashMap<Instruction, List<Uses.Use>>();
    for (Block block : context.cfg().hasCycle() ? context.hotBlocks() : List.<Block>of()) {
      for (Instruction open : block.instructions()) {
        Instruction read =
            opensTwice(open, context) ? readOf(open.operand(1), context.uses()) : null;
        if (read != null
            && holders.rootOf(read.operand(0), 0).equals(holders.rootOf(open.operand(0), 0))) {
          openings
              .computeIfAbsent(read, key -> new ArrayList<>())
              .add(new Uses.Use(block, open, null, 0));
        }
      }
    }
    openings.forEach(
        (read, opens) -> {
          Register rest = ownVersion(context, read);
          if (rest != null) {
            opens.forEach(open -> forgetAfter(open, rest));
          }
        });
    return !openings.isEmpty();
  }

  /** An opening copies the container if it must, and so leaves the loop alone with the old one. */
  private static void forgetAfter(Uses.Use open, Register rest) {
    List<Instruction> instructions = open.block().instructions();
    instructions.add(
        instructions.indexOf(open.instruction()) + 1,
        Instruction.defining(rest, Op.FORGET, null, rest, open.instruction().operand(1)));
  }

  private static boolean opensTwice(Instruction open, FunctionContext context) {
    return open.op() == Op.OPEN
        && context.uses().of(open.results().get(1)).stream().anyMatch(use -> use.is(Op.OPEN, 0));
  }

  /** Where a loop reads the entry whose key this is; null if it is no loop's key. */
  static @Nullable Instruction readOf(Value key, Uses uses) {
    Instruction keyRead = Instruction.behind(key, Op.KEY_AT);
    if (!((keyRead == null ? key : keyRead.operand(1)) instanceof Register position)
        || position.definition() != null) {
      return null;
    }
    return uses.of(position).stream()
        .filter(use -> use.is(Op.VALUE_AT, 1))
        .map(Uses.Use::instruction)
        .findFirst()
        .orElse(keyRead);
  }

  /**
   * Gives the loop a register of its own for its container, to define again; null if it has one.
   */
  static @Nullable Register ownVersion(FunctionContext context, Instruction read) {
    var position = (Register) read.operand(1);
    Value whole = read.operand(0);
    if (whole instanceof Register version && version.block() == position.block()) {
      return null;
    }
    Register rest = context.function().newRegister();
    context.cfg().dominator(position.block()).addBeforeLast(Instruction.copy(rest, whole));
    for (Uses.Use use : context.uses().of(position)) {
      if (use.is(Op.KEY_AT, 1) || use.is(Op.VALUE_AT, 1)) {
        use.instruction().operands().set(0, rest);
      }
    }
    return rest;
  }
}
