package codelang.codegen.pass;

import codelang.codegen.analysis.Cfg;
import codelang.codegen.analysis.Loop;
import codelang.codegen.analysis.Uses;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Tier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A function and its analyses, each computed when first asked for. Whoever changes the function
 * says so here. Blocks are then in reverse postorder again, and registers know their definitions.
 */
public final class FunctionContext {
  private final ProgramContext program;
  private final Function function;
  private @Nullable Cfg cfg;
  private @Nullable List<Loop> loops;
  private @Nullable Set<Block> blocksInLoops;
  private @Nullable Uses uses;
  private boolean hasStaleTypes = true;

  /** The passes that have found nothing to do since the last change. */
  private final Set<String> settled = new HashSet<>();

  FunctionContext(ProgramContext program, Function function) {
    this.program = program;
    this.function = function;
    edgesChanged();
  }

  public ProgramContext program() {
    return program;
  }

  public Function function() {
    return function;
  }

  public Cfg cfg() {
    if (cfg == null) {
      cfg = new Cfg(function);
    }
    return cfg;
  }

  /** Its loops, each before those inside it. */
  public List<Loop> loops() {
    if (loops == null) {
      loops = Loop.all(cfg());
    }
    return loops;
  }

  public Uses uses() {
    if (uses == null) {
      uses = new Uses(function);
    }
    return uses;
  }

  /** Whether a block may run many times, in a function that is worth optimising. */
  public boolean isHot(Block block) {
    return function.tier() != Tier.COLD && isRepeated(block);
  }

  /** Whether a block that is not cold is in a loop, or in a function that is called many times. */
  public boolean isRepeated(Block block) {
    if (block.isCold() || function.isHot()) {
      return !block.isCold();
    }
    if (blocksInLoops == null) {
      blocksInLoops = cfg().hasCycle() ? Loop.blocksInLoops(cfg()) : Set.of();
    }
    return blocksInLoops.contains(block);
  }

  public List<Block> hotBlocks() {
    return function.blocks().stream().filter(this::isHot).toList();
  }

  /** Says that instructions, operands or parameters changed, but no edge did. */
  public void instructionsChanged() {
    function.blocks().forEach(Block::claim);
    uses = null;
    hasStaleTypes = true;
    settled.clear();
  }

  /** Says that anything may have changed. */
  public void edgesChanged() {
    function.sortBlocks();
    dropGraph();
    instructionsChanged();
  }

  private void dropGraph() {
    cfg = null;
    loops = null;
    blocksInLoops = null;
  }

  /** Runs a rewrite after which inference would find nothing new, such as removing dead code. */
  public void keepingTypes(Runnable rewrite) {
    boolean stale = hasStaleTypes;
    rewrite.run();
    hasStaleTypes = stale;
  }

  /**
   * Gives a pure instruction the types that hold wherever its operands exist. One that moves ahead
   * of a test needs this, or its result would still be narrowed by that.
   */
  public void retype(Instruction instruction) {
    program.retype(function, instruction);
  }

  /** Whether inference might now find narrower types. Those that are there are still true. */
  boolean hasStaleTypes() {
    return hasStaleTypes;
  }

  void typesInferred() {
    hasStaleTypes = false;
    settled.clear();
  }

  void runUnlessSettled(String pass, Consumer<FunctionContext> body) {
    if (settled.add(pass)) {
      body.accept(this);
    }
  }

  /** Analyses have tables by number, which copying and deleting code would leave mostly empty. */
  void compactIfSparse() {
    if (function.blockCount() > 2 * function.blocks().size()) {
      compact();
    }
  }

  /** Numbers blocks and registers in order. */
  public void compact() {
    function.renumber();
    dropGraph();
    uses = null;
  }
}
