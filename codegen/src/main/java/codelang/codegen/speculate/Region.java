package codelang.codegen.speculate;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.type.Kinds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One fast copy.
 *
 * @param entry the block that ends in the anchor through which it is entered
 * @param blocks in reverse postorder
 */
record Region(Block entry, Set<Block> blocks) {

  static List<Region> all(Cfg cfg) {
    var regions = new ArrayList<Region>();
    var homes = new HashMap<Block, Region>();
    for (Block block : cfg.function().blocks()) {
      Block dominator = cfg.dominator(block);
      Instruction last = dominator.last();
      Region home = homes.get(dominator);
      if (isEntry(last)) {
        home = null;
        if (last.next().target() == block) {
          home = new Region(dominator, new LinkedHashSet<>());
          regions.add(home);
        }
      }
      if (home != null && !block.isCold() && !isEntry(block.last())) {
        home.blocks.add(block);
        homes.put(block, home);
      }
    }
    return regions;
  }

  private static boolean isEntry(Instruction last) {
    return last.op() == Op.ANCHOR && last.attribute() != null;
  }

  boolean defines(Register register) {
    return blocks.contains(register.block());
  }

  /**
   * Whether the generic copy must not do an instruction again, or would have to copy in order to.
   */
  static boolean isIrrevocable(Instruction instruction) {
    Op op = instruction.op();
    boolean isArithmetic = op == Op.ADD && instruction.result().type().likely() == Kinds.NUMBER;
    return (op.hasEffect() && !op.isControl() && op != Op.ANCHOR)
        || ((op.isUpdate() || op == Op.SLICE) && !isArithmetic);
  }

  /** The exit that a guess at the end of a block may take, if there is one. */
  static @Nullable Edge exitAfter(Block block, Cfg cfg) {
    if (block.instructions().stream().anyMatch(Region::isIrrevocable)) {
      return null;
    }
    Cfg.Arrival arrival = cfg.onlyArrival(block);
    if (arrival == null) {
      return null;
    }
    Instruction last = arrival.from().last();
    return last.op() == Op.ANCHOR ? last.exit() : exitAfter(arrival.from(), cfg);
  }
}
