package codelang.codegen.opt;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.analysis.Liveness;
import codelang.codegen.analysis.Loop;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Tier;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.type.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Estimates how often each function's code runs, and gives each a {@link Tier}. A loop is taken to
 * run ten times unless its limit is known, and so is a recursion. The functions with the most runs
 * for each instruction are speculated on, until a budget is spent.
 *
 * <pre>
 * function Step                       function Step, speculated
 * function top level           =>     function top level, speculated
 *     b1: call[Step] -> b1                b1: call[Step] -> b1
 *     b2: call[Report]                function Report
 * </pre>
 */
public final class EstimateFrequency {
  private static final double TRIPS = 10;
  private static final double MOST_KNOWN_TRIPS = 1000;

  /** How often the runtime is taken to call an entry. */
  private static final double CALLS_FROM_OUTSIDE = 100;

  /**
   * In instructions, each of which costs the C compiler several times what a typed one does. The
   * repeated code of a program up to this size is all speculated on. A larger one has less, so that
   * its build takes about as long, down to the least.
   */
  private static final int FULL_BUDGET = 4000;

  private static final int LEAST_BUDGET = 1200;

  /**
   * A fast copy of a function with more instructions or loops would take both compilers too long.
   */
  private static final int LARGEST_SPECULATED = 4000;

  private static final int MOST_SPECULATED_LOOPS = 200;

  private static final int MOST_SPECULATED_LIVE = 150;

  private final CallGraph graph;
  private final Map<Function, Double> calls = new HashMap<>();
  private final List<Candidate> candidates = new ArrayList<>();

  /** A function with repeated code: how many instructions that is, and how often each runs. */
  private record Candidate(FunctionContext context, int size, double runs) {}

  private EstimateFrequency(CallGraph graph) {
    this.graph = graph;
  }

  public static void run(ProgramContext program) {
    var pass = new EstimateFrequency(CallGraph.ofDirectCalls(program.ir()));
    for (Function function : program.ir().functions()) {
      function.setHot(function.role() == Function.Role.ENTRY);
    }
    List<Function> order = pass.graph.calleesFirst();
    for (int i = order.size() - 1; i >= 0; i--) {
      pass.estimate(program.of(order.get(i)));
    }
    pass.spendBudget();
  }

  private void estimate(FunctionContext context) {
    Function function = context.function();
    double called =
        switch (function.role()) {
          case TOP_LEVEL -> 1;
          case ENTRY -> CALLS_FROM_OUTSIDE;
          default -> calls.getOrDefault(function, 1.0);
        };
    if (graph.isRecursive(function)) {
      function.setHot(true);
      called *= TRIPS;
    }
    Map<Block, Double> trips = trips(context);
    int size = 0;
    double runs = 0;
    for (Block block : function.blocks()) {
      if (context.isRepeated(block)) {
        double frequency = called * trips.getOrDefault(block, 1.0);
        size += block.instructions().size();
        runs += frequency * block.instructions().size();
        block.instructions().forEach(instruction -> noteCalls(instruction, frequency));
      }
    }
    function.setTier(size == 0 ? Tier.COLD : Tier.TYPED);
    if (size > 0) {
      candidates.add(new Candidate(context, size, runs / size));
    }
  }

  private void noteCalls(Instruction instruction, double frequency) {
    for (Function callee : graph.callees(instruction)) {
      callee.setHot(true);
      calls.merge(callee, frequency, Double::sum);
    }
  }

  /** How often each block in a loop runs in one call. */
  private static Map<Block, Double> trips(FunctionContext context) {
    var trips = new HashMap<Block, Double>();
    if (Loop.count(context.cfg()) <= MOST_SPECULATED_LOOPS) {
      for (Loop loop : context.loops()) {
        double turns = turns(loop);
        loop.blocks().forEach(block -> trips.merge(block, turns, (outer, inner) -> outer * inner));
      }
    }
    return trips;
  }

  /** A loop over a container starts by comparing a position with a length. */
  private static double turns(Loop loop) {
    Instruction branch = loop.header().last();
    Instruction test =
        branch.op() == Op.BRANCH ? Instruction.behind(branch.operand(0), Op.LESS) : null;
    Numbers limit = test == null ? Numbers.ANY : test.operand(1).type().numbers();
    return limit.isConstant() ? Math.max(1, Math.min(limit.high(), MOST_KNOWN_TRIPS)) : TRIPS;
  }

  private void spendBudget() {
    candidates.sort(Comparator.comparingDouble(candidate -> -candidate.runs()));
    int total = candidates.stream().mapToInt(Candidate::size).sum();
    int budget =
        Math.max(LEAST_BUDGET, Math.min(FULL_BUDGET, FULL_BUDGET - (total - FULL_BUDGET) * 2 / 5));
    int spent = 0;
    for (Candidate candidate : candidates) {
      if (spent + candidate.size() <= budget && isTractable(candidate.context())) {
        spent += candidate.size();
        candidate.context().function().setTier(Tier.SPECULATED);
      }
    }
  }

  /** A C compiler's register allocation grows with the square of the values that live together. */
  private static boolean isTractable(FunctionContext context) {
    Function function = context.function();
    if (function.size() > LARGEST_SPECULATED || Loop.count(context.cfg()) > MOST_SPECULATED_LOOPS) {
      return false;
    }
    if (function.size() <= MOST_SPECULATED_LIVE) {
      return true;
    }
    var liveness = new Liveness(context.cfg());
    return function.blocks().stream()
        .allMatch(block -> liveness.in(block).size() <= MOST_SPECULATED_LIVE);
  }
}
