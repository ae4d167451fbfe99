package codelang.codegen.analysis;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Printer;
import codelang.codegen.ir.Register;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks the rules that every pass may assume and must keep. */
public final class Verifier {
  private final Function function;
  private final String pass;
  private final Cfg cfg;
  private final Set<Register> defined = new HashSet<>();

  private Verifier(Cfg cfg, String pass) {
    this.cfg = cfg;
    this.pass = pass;
    function = cfg.function();
  }

  /** Throws, naming the pass that came last, if the function is malformed. */
  public static void check(Cfg cfg, String pass) {
    new Verifier(cfg, pass).run();
  }

  private void run() {
    require(cfg.arrivals(function.entry()).isEmpty(), "an edge leads to the entry");
    for (Block block : function.blocks()) {
      block.parameters().forEach(this::define);
      for (Instruction instruction : block.instructions()) {
        require(instruction.endsBlock() == (instruction == block.last()), block + " ends wrongly");
        instruction.forEachUse(used -> requireAvailable(used, block));
        instruction.results().forEach(this::define);
        checkSignatures(block, instruction);
      }
    }
  }

  private void checkSignatures(Block block, Instruction instruction) {
    for (Edge edge : instruction.edges()) {
      requireCount(edge.arguments(), edge.target().parameters(), block);
    }
    if (instruction.hasExit()) {
      Block next = instruction.next().target();
      require(cfg.onlyArrival(next) != null && next.parameters().isEmpty(), next + " is shared");
    }
    if (instruction.op() == Op.RETURN) {
      requireCount(instruction.operands(), function.resultTypes(), block);
    } else if (instruction.op() == Op.CALL) {
      Function callee = instruction.attribute(Function.class);
      requireCount(instruction.operands(), callee.parameters(), block);
      requireCount(instruction.results(), callee.resultTypes(), block);
    }
  }

  private void define(Register register) {
    require(defined.add(register), register + " is defined twice");
  }

  private void requireAvailable(Register used, Block block) {
    require(defined.contains(used), used + " is used in " + block + " before it is defined");
    Instruction definition = used.definition();
    Block from =
        definition != null && definition.hasExit() ? definition.next().target() : used.block();
    require(cfg.dominates(from, block), used + " does not dominate " + block);
  }

  private void requireCount(List<?> given, List<?> expected, Block block) {
    require(given.size() == expected.size(), block + " passes the wrong number of values");
  }

  private void require(boolean holds, String fault) {
    if (!holds) {
      throw new IllegalStateException(
          "after " + pass + ", " + fault + "\n" + Printer.print(function));
    }
  }
}
