package codelang.codegen.analysis;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where each register of a function is read, valid until its instructions change. */
public final class Uses {
  /**
   * One read.
   *
   * @param edge the edge that it is an argument of; null for an operand
   * @param index its place among those arguments or operands
   */
  public record Use(Block block, Instruction instruction, @Nullable Edge edge, int index) {
    /** The parameter that an argument becomes. */
    public @Nullable Register parameter() {
      return edge == null ? null : edge.target().parameters().get(index);
    }

    public boolean is(Op op, int operand) {
      return edge == null && instruction.op() == op && index == operand;
    }

    public boolean isCold() {
      return block.isCold() || (edge != null && edge.target().isCold());
    }
  }

  private final List<@Nullable List<Use>> uses;

  public Uses(Function function) {
    uses = new ArrayList<>(Collections.nCopies(function.registerCount(), null));
    for (Block block : function.blocks()) {
      for (Instruction instruction : block.instructions()) {
        record(block, instruction, null, instruction.operands());
        for (Edge edge : instruction.edges()) {
          record(block, instruction, edge, edge.arguments());
        }
      }
    }
  }

  private void record(Block block, Instruction user, @Nullable Edge edge, List<Value> values) {
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) instanceof Register register) {
        List<Use> known = uses.get(register.id());
        if (known == null) {
          known = new ArrayList<>(2);
          uses.set(register.id(), known);
        }
        known.add(new Use(block, user, edge, i));
      }
    }
  }

  public List<Use> of(Register register) {
    List<Use> known = register.id() < uses.size() ? uses.get(register.id()) : null;
    return known == null ? List.of() : known;
  }

  /** Those that are not in cold code. */
  public List<Use> hot(Register register) {
    return of(register).stream().filter(use -> !use.isCold()).toList();
  }
}
