package codelang.codegen.speculate;

import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Native;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Tier;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Packings;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Chooses the records that arrays hold inline, and has every array made in the layout that the
 * guesses about it will expect.
 *
 * <pre>
 * %0 = make_array[none]    =>    %0 = make_array[inline {x, y}]
 * </pre>
 */
public final class ChooseLayouts {
  private ChooseLayouts() {}

  /** Only the records that fast copies read are worth holding inline. */
  public static void run(ProgramContext program) {
    var read = new LinkedHashSet<Packing>();
    var readWhole = new HashSet<Packing>();
    program.functions(Tier.SPECULATED).forEach(function -> findReads(function, read, readWhole));
    read.removeAll(readWhole);
    Packings packings = program.ir().packings();
    read.forEach(packings::add);
    for (FunctionContext function : program.functions(Tier.COLD)) {
      assign(function.function(), packings);
      function.instructionsChanged();
    }
  }

  private static void findReads(
      FunctionContext context, Set<Packing> read, Set<Packing> readWhole) {
    Uses uses = context.uses();
    for (Region region : Region.all(context.cfg())) {
      for (Block block : region.blocks()) {
        for (Instruction each : block.instructions()) {
          boolean reads = each.op() == Op.INDEX || each.op() == Op.VALUE_AT;
          Packing packing = reads ? Packings.candidateFor(each.type(0)) : null;
          if (packing != null) {
            (uses.of(each.result()).stream().anyMatch(ChooseLayouts::needsBlock) ? readWhole : read)
                .add(packing);
          }
        }
      }
    }
  }

  /** Whether a use would have an inline record copied to a block, where a pointer would do. */
  private static boolean needsBlock(Uses.Use use) {
    Instruction user = use.instruction();
    return !use.isCold()
        && use.edge() == null
        && switch (user.op()) {
          case CALL, NATIVE, SERVICE, IS_IN, JOIN -> true;
          case EQUAL -> user.type(1 - use.index()).mayBe(Kinds.OBJECT);
          default -> false;
        };
  }

  private static void assign(Function function, Packings packings) {
    for (Block block : function.blocks()) {
      for (Instruction instruction : List.copyOf(block.instructions())) {
        switch (instruction.op()) {
          case MAKE_ARRAY, FILL, COUNT, CODE_POINTS ->
              instruction.setAttribute(packings.expectedFor(instruction.result().type()));
          case NATIVE -> widenAnswers(function, instruction, packings);
          default -> {}
        }
      }
    }
  }

  /** A module stores a new array as tightly as it can, but never its records inline. */
  private static void widenAnswers(Function function, Instruction call, Packings packings) {
    List<Native.Promise> promises = call.attribute(Native.class).answer();
    for (int i = 0; i < promises.size() && call.hasExit(); i++) {
      Register array = call.results().get(i);
      if (promises.get(i) instanceof Native.ArrayOf && array.type().isOnly(Kinds.ARRAY)) {
        Register packed = function.newRegister();
        packed.setType(array.type());
        call.results().set(i, packed);
        call.next()
            .target()
            .instructions()
            .add(
                0,
                Instruction.defining(array, Op.WIDEN, packings.expectedFor(array.type()), packed));
      }
    }
  }
}
