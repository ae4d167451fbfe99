package codelang.codegen.opt;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Liveness;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Edge;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.FunctionContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Gives each register one definition again, by adding block parameters where several meet and the
 * register is live. This is Cytron's construction.
 *
 * <pre>
 * b1: x%0 = copy 1; jump -> b3         b1: x%1 = copy 1; jump -> b3(x%1)
 * b2: x%0 = copy 2; jump -> b3    =>   b2: x%2 = copy 2; jump -> b3(x%2)
 * b3: return x%0                       b3(x%3): return x%3
 * </pre>
 */
public final class Ssa implements Cfg.Visitor {
  private final Function function;

  /** For each register that had several definitions, its versions down the dominator tree. */
  private final Map<Register, Deque<Register>> versions = new HashMap<>();

  private final Map<Block, List<Register>> added = new HashMap<>();
  private final Deque<List<Register>> definedInScope = new ArrayDeque<>();

  private Ssa(Function function) {
    this.function = function;
  }

  public static void run(FunctionContext context) {
    Function function = context.function();
    Map<Register, List<Block>> definitions = repeatedDefinitions(function);
    if (definitions.isEmpty()) {
      return;
    }
    Cfg cfg = context.cfg();
    var ssa = new Ssa(function);
    var liveness = new Liveness(cfg, (user, used) -> definitions.containsKey(used) ? used : null);
    Map<Block, Set<Block>> frontiers = frontiers(cfg, liveness);
    definitions.forEach((variable, blocks) -> ssa.place(variable, blocks, frontiers, liveness));
    cfg.walk(ssa);
    context.instructionsChanged();
  }

  private static Map<Register, List<Block>> repeatedDefinitions(Function function) {
    var first = new Block[function.registerCount()];
    var repeated = new LinkedHashMap<Register, List<Block>>();
    for (Block block : function.blocks()) {
      var defined = new ArrayList<>(block.parameters());
      block.instructions().forEach(instruction -> defined.addAll(instruction.results()));
      for (Register register : defined) {
        if (first[register.id()] == null) {
          first[register.id()] = block;
        } else {
          repeated
              .computeIfAbsent(register, key -> new ArrayList<>(List.of(first[key.id()])))
              .add(block);
        }
      }
    }
    return repeated;
  }

  private static Map<Block, Set<Block>> frontiers(Cfg cfg, Liveness liveness) {
    var frontiers = new HashMap<Block, Set<Block>>();
    for (Block join : cfg.function().blocks()) {
      if (cfg.arrivals(join).size() > 1 && !liveness.in(join).isEmpty()) {
        for (Cfg.Arrival arrival : cfg.arrivals(join)) {
          Block runner = arrival.from();
          while (runner != cfg.dominator(join)
              && frontiers.computeIfAbsent(runner, key -> new LinkedHashSet<>()).add(join)) {
            runner = cfg.dominator(runner);
          }
        }
      }
    }
    return frontiers;
  }

  private void place(
      Register variable, List<Block> blocks, Map<Block, Set<Block>> frontiers, Liveness liveness) {
    versions.put(variable, new ArrayDeque<>());
    var reached = new HashSet<Block>();
    var pending = new ArrayDeque<>(blocks);
    while (!pending.isEmpty()) {
      for (Block join : frontiers.getOrDefault(pending.pop(), Set.of())) {
        if (liveness.isLiveIn(join, variable) && reached.add(join)) {
          join.parameters().add(variable);
          added.computeIfAbsent(join, key -> new ArrayList<>()).add(variable);
          pending.push(join);
        }
      }
    }
  }

  @Override
  public void enter(Block block) {
    var defined = new ArrayList<Register>(0);
    definedInScope.push(defined);
    UnaryOperator<Register> define =
        variable -> {
          Deque<Register> stack = versions.get(variable);
          if (stack == null) {
            return variable;
          }
          Register version = function.newRegister(variable.name());
          stack.push(version);
          defined.add(variable);
          return version;
        };
    block.parameters().replaceAll(define);
    for (Instruction instruction : block.instructions()) {
      for (Edge edge : instruction.edges()) {
        edge.arguments().addAll(added.getOrDefault(edge.target(), List.of()));
      }
      instruction.replaceUses(this::current);
      instruction.results().replaceAll(define);
    }
  }

  private Value current(Value value) {
    Deque<Register> stack = versions.get(value);
    return stack == null ? value : stack.getFirst();
  }

  @Override
  public void leave(Block block) {
    definedInScope.pop().forEach(variable -> Objects.requireNonNull(versions.get(variable)).pop());
  }
}
