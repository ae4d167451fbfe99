package codelang.codegen.analysis;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The registers that may still be read on entering each block, its parameters aside. It climbs from
 * each use to the definitions, so it costs as much as its result is big.
 */
public final class Liveness {
  /** Says which register a use keeps alive; null if none that matters. */
  public interface Subject {
    @Nullable Register of(Instruction user, Register used);
  }

  private final List<List<Register>> liveIn = new ArrayList<>();
  private final Subject subject;

  public Liveness(Cfg cfg) {
    this(cfg, (user, used) -> used);
  }

  public Liveness(Cfg cfg, Subject subject) {
    this.subject = subject;
    Function function = cfg.function();
    for (int i = 0; i < function.blockCount(); i++) {
      liveIn.add(new ArrayList<>(0));
    }
    var traces = new Trace[function.registerCount()];
    for (Block block : function.blocks()) {
      block.parameters().forEach(parameter -> trace(traces, parameter).define(block));
      for (Instruction instruction : block.instructions()) {
        instruction.forEachUse(
            used -> {
              Register register = subject.of(instruction, used);
              if (register != null) {
                trace(traces, register).use(block);
              }
            });
        for (Register result : instruction.results()) {
          trace(traces, result).define(block);
        }
      }
    }
    var definedBy = new Trace[function.blockCount()];
    for (Trace trace : traces) {
      if (trace != null && !trace.exposed.isEmpty()) {
        trace.definitions.forEach(block -> definedBy[block.id()] = trace);
        climb(cfg, trace, definedBy);
      }
    }
  }

  /** Where one register is defined, and where it is read before that. */
  private static final class Trace {
    final Register register;
    final List<Block> definitions = new ArrayList<>(1);
    final List<Block> exposed = new ArrayList<>(0);

    Trace(Register register) {
      this.register = register;
    }

    void define(Block block) {
      definitions.add(block);
    }

    void use(Block block) {
      if (definitions.isEmpty() || definitions.get(definitions.size() - 1) != block) {
        exposed.add(block);
      }
    }
  }

  private static Trace trace(Trace[] traces, Register register) {
    if (traces[register.id()] == null) {
      traces[register.id()] = new Trace(register);
    }
    return traces[register.id()];
  }

  private void climb(Cfg cfg, Trace trace, Trace[] definedBy) {
    List<Block> pending = trace.exposed;
    while (!pending.isEmpty()) {
      Block block = pending.remove(pending.size() - 1);
      List<Register> live = in(block);
      if (live.isEmpty() || live.get(live.size() - 1) != trace.register) {
        live.add(trace.register);
        for (Cfg.Arrival arrival : cfg.arrivals(block)) {
          if (definedBy[arrival.from().id()] != trace) {
            pending.add(arrival.from());
          }
        }
      }
    }
  }

  /** In the order of their ids. */
  public List<Register> in(Block block) {
    return liveIn.get(block.id());
  }

  public boolean isLiveIn(Block block, Register register) {
    return Collections.binarySearch(in(block), register, (a, b) -> a.id() - b.id()) >= 0;
  }

  /**
   * Whether a register is read later in a block than an instruction, or beyond the edges that
   * count.
   */
  public boolean isLiveAfter(
      Block block, Instruction instruction, Register register, Predicate<Edge> counts) {
    List<Instruction> instructions = block.instructions();
    for (int i = instructions.indexOf(instruction) + 1; i < instructions.size(); i++) {
      if (reads(instructions.get(i), instructions.get(i).operands(), register)) {
        return true;
      }
    }
    return block.edges().stream()
        .filter(counts)
        .anyMatch(
            edge ->
                (edge.target() != register.block() && isLiveIn(edge.target(), register))
                    || reads(block.last(), edge.arguments(), register));
  }

  /** The same, given that the instruction succeeds. */
  public boolean isLiveAfter(Block block, Instruction instruction, Register register) {
    return isLiveAfter(
        block, instruction, register, edge -> !instruction.hasExit() || edge == instruction.next());
  }

  private boolean reads(Instruction user, List<Value> values, Register register) {
    return values.stream()
        .anyMatch(value -> value instanceof Register used && subject.of(user, used) == register);
  }
}
