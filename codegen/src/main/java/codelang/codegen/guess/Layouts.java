package codelang.codegen.guess;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Native;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Register;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Packings;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Has every array made in the layout that the guesses about it will expect. */
public final class Layouts {
  private Layouts() {}

  /** Only the records that fast copies read are worth holding inline. */
  public static void run(Program program, List<Function> hot) {
    var read = new LinkedHashSet<Packing>();
    var readWhole = new HashSet<Packing>();
    hot.forEach(function -> findReads(function, read, readWhole));
    read.removeAll(readWhole);
    read.forEach(program.packings()::add);
    program.functions().forEach(function -> assign(function, program.packings()));
  }

  private static void findReads(Function function, Set<Packing> read, Set<Packing> readWhole) {
    var uses = new Uses(function);
    for (Region region : Region.all(new Cfg(function))) {
      for (Block block : region.blocks()) {
        for (Instruction each : block.instructions()) {
          boolean reads = each.op() == Op.INDEX || each.op() == Op.VALUE_AT;
          Packing packing = reads ? Packings.candidateFor(each.type(0)) : null;
          if (packing != null) {
            (uses.of(each.result()).stream().anyMatch(Layouts::needsBlock) ? readWhole : read)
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
          case MAKE_ARRAY, FILL, COUNT_TO ->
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
