package codelang.codegen.infer;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Check;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Register;
import codelang.codegen.type.Cell;
import codelang.codegen.type.Type;
import java.util.BitSet;
import java.util.List;

/** Carries types through one function's blocks, until its loops add nothing more. */
final class Propagation implements Cfg.Visitor {
  /** How often a loop may grow a range exactly before that is widened. */
  private static final int EXACT_GROWTHS = 1;

  private final Cfg cfg;
  private final Transfer transfer;
  private final List<Cell> results;
  private final Cell escapes;
  private final Facts facts;
  private final BitSet reached = new BitSet();
  private final int[] growths;
  private boolean unsettled;

  Propagation(Cfg cfg, Transfer transfer, List<Cell> results, Cell escapes) {
    this.transfer = transfer;
    this.results = results;
    this.escapes = escapes;
    this.cfg = cfg;
    Function function = cfg.function();
    facts = new Facts(function);
    growths = new int[function.registerCount()];
    reached.set(function.entry().id());
    for (Block block : function.blocks()) {
      block.parameters().forEach(parameter -> parameter.setType(Type.NOTHING));
      block.edges().forEach(edge -> edge.setPossible(false));
    }
  }

  void run() {
    do {
      unsettled = false;
      cfg.walk(this);
    } while (unsettled);
  }

  @Override
  public void enter(Block block) {
    facts.open();
    if (!reached.get(block.id())) {
      return;
    }
    Cfg.Arrival arrival = cfg.onlyArrival(block);
    if (arrival != null) {
      facts.learn(arrival.from().last(), arrival.edge());
    }
    boolean running = true;
    for (Instruction instruction : block.instructions()) {
      facts.learnIfCertain(instruction);
      var types = new Type[instruction.operands().size()];
      for (int i = 0; i < types.length; i++) {
        types[i] = facts.typeOf(instruction.operand(i));
        running &= !types[i].isNothing();
      }
      instruction.setOperandTypes(types);
      for (Register result : instruction.results()) {
        result.setType(Type.NOTHING);
      }
      if (running) {
        running = step(block, instruction);
      }
    }
  }

  @Override
  public void leave(Block block) {
    facts.close();
  }

  /** Says whether the instruction can succeed. */
  private boolean step(Block block, Instruction instruction) {
    if (instruction.op().isControl()) {
      control(block, instruction);
      return true;
    }
    boolean mayExit = transfer.apply(instruction);
    boolean succeeds =
        instruction.op() != Op.EXPECT
            || instruction.type(0).mayBe(instruction.attribute(Check.class).kinds());
    for (Register result : instruction.results()) {
      succeeds &= !result.type().isNothing();
    }
    if (instruction.hasExit() && succeeds) {
      follow(block, instruction.next());
    }
    if (instruction.hasExit()
        && (mayExit || !succeeds)
        && (mayExit || instruction.op() != Op.CALL)) {
      follow(block, instruction.exit());
    }
    return succeeds;
  }

  private void control(Block block, Instruction instruction) {
    List<Edge> edges = instruction.edges();
    switch (instruction.op()) {
      case RETURN -> {
        // Only the runtime sees an entry's answers, and joining them would unify their cells.
        boolean isEntry = cfg.function().role() == Function.Role.ENTRY;
        for (int i = 0; i < results.size(); i++) {
          results.get(i).add(isEntry ? Type.ANY : instruction.type(i));
        }
      }
      case ESCAPE -> escapes.add(instruction.type(0));
      default -> {
        for (int i = 0; i < edges.size(); i++) {
          if (instruction.op() == Op.JUMP
              || !Facts.chosenBy(instruction, i, instruction.type(0)).isNothing()) {
            follow(block, edges.get(i));
          }
        }
      }
    }
  }

  private void follow(Block from, Edge edge) {
    Block target = edge.target();
    boolean retreats = cfg.retreats(from, target);
    edge.setPossible(true);
    unsettled |= retreats && !reached.get(target.id());
    reached.set(target.id());
    if (edge.arguments().isEmpty()) {
      return;
    }
    facts.open();
    facts.learn(from.last(), edge);
    for (int i = 0; i < edge.arguments().size(); i++) {
      Register parameter = target.parameters().get(i);
      Type before = parameter.type();
      Type after = before.join(facts.typeOf(edge.arguments().get(i)));
      if (after != before && retreats) {
        unsettled = true;
        after = ++growths[parameter.id()] > EXACT_GROWTHS ? after.widenedFrom(before) : after;
      }
      parameter.setType(after);
    }
    facts.close();
  }
}
