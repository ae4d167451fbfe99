package codelang.codegen.pass;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Cases;
import codelang.codegen.ir.Check;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Printer;
import codelang.codegen.ir.Register;
import codelang.codegen.type.Shape;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the rules that every pass may assume and must keep. */
final class Verifier {
  private final Function function;
  private final Cfg cfg;
  private final Stage stage;
  private final String pass;
  private final Set<Register> defined = new HashSet<>();

  private Verifier(FunctionContext context, Stage stage, String pass) {
    function = context.function();
    cfg = context.cfg();
    this.stage = stage;
    this.pass = pass;
  }

  /** Throws, naming the pass that came last, if the function is malformed. */
  static void check(FunctionContext context, Stage stage, String pass) {
    new Verifier(context, stage, pass).run();
  }

  private void run() {
    require(cfg.isCurrent(), "a change of edges was not reported for", function);
    require(cfg.arrivals(function.entry()).isEmpty(), "an edge leads to", function.entry());
    for (Block block : function.blocks()) {
      block.parameters().forEach(parameter -> define(parameter, block, null));
      for (Instruction instruction : block.instructions()) {
        require(
            instruction.endsBlock() == (instruction == block.last()),
            "the end is misplaced in",
            block);
        instruction.forEachUse(used -> requireAvailable(used, block));
        instruction.results().forEach(result -> define(result, block, instruction));
        checkRow(instruction);
        checkCounts(instruction);
        checkEdges(instruction);
      }
    }
  }

  /** Checks an instruction against its row of {@link Op}, and against the stage. */
  private void checkRow(Instruction instruction) {
    Op op = instruction.op();
    Object attribute = instruction.attribute();
    require(
        op.form().allows(instruction.operands().size(), instruction.results().size()),
        "operands or results do not fit",
        op);
    require(
        attribute == null
            ? !op.attribute().isRequired()
            : op.attribute().type().isInstance(attribute),
        "the attribute does not fit",
        op);
    require(!instruction.hasExit() || op.mayHaveExit(), "there is an exit on", op);
    boolean belongs =
        switch (op) {
          case ANCHOR -> stage == Stage.VERSIONED;
          case RETAIN, RELEASE -> stage == Stage.COUNTED;
          case COPY -> stage != Stage.COUNTED;
          default -> true;
        };
    require(belongs, "this is the wrong stage for", op);
  }

  /** Checks the counts that a row leaves to the attribute or the function. */
  private void checkCounts(Instruction instruction) {
    Op op = instruction.op();
    int operands = instruction.operands().size();
    int expected =
        switch (op) {
          case RETURN -> function.resultTypes().size();
          case CALL -> instruction.attribute(Function.class).parameters().size();
          case EXPECT -> 1 + instruction.attribute(Check.class).details();
          case MAKE_RECORD -> instruction.attribute(Shape.class).size();
          default -> operands;
        };
    require(operands == expected, "the wrong number of values goes to", op);
    require(
        op != Op.CALL
            || instruction.results().size()
                == instruction.attribute(Function.class).resultTypes().size(),
        "the wrong number of values comes from",
        op);
  }

  private void checkEdges(Instruction instruction) {
    int expected =
        switch (instruction.op()) {
          case JUMP -> 1;
          case BRANCH -> 2;
          case DISPATCH -> instruction.attribute(Cases.class).classes().size() + 1;
          default -> instruction.hasExit() ? 2 : 0;
        };
    require(
        instruction.edges().size() == expected,
        "the wrong number of edges leaves",
        instruction.op());
    for (Edge edge : instruction.edges()) {
      require(
          edge.arguments().size() == edge.target().parameters().size(),
          "the wrong number of values goes to",
          edge.target());
    }
    if (instruction.hasExit()) {
      Block next = instruction.next().target();
      require(
          cfg.onlyArrival(next) != null && next.parameters().isEmpty(),
          "success has no block of its own in",
          next);
    }
  }

  private void define(Register register, Block block, @Nullable Instruction definition) {
    require(defined.add(register), "there are two definitions of", register);
    require(
        register.block() == block && register.definition() == definition,
        "a change was not reported for",
        register);
  }

  private void requireAvailable(Register used, Block block) {
    require(defined.contains(used), "a use comes before the definition of", used);
    Instruction definition = used.definition();
    Block from =
        definition != null && definition.hasExit() ? definition.next().target() : used.block();
    require(cfg.dominates(from, block), "a use is not dominated by", used);
  }

  private void require(boolean holds, String fault, Object subject) {
    if (!holds) {
      throw new IllegalStateException(
          "after " + pass + ", " + fault + " " + subject + "\n" + Printer.print(function));
    }
  }
}
