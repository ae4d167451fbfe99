package codelang.codegen;

import static codelang.codegen.pass.Pass.inParallel;
import static codelang.codegen.pass.Pass.ofFunctions;
import static codelang.codegen.pass.Pass.ofProgram;

import codelang.codegen.infer.Forgetting;
import codelang.codegen.ir.Tier;
import codelang.codegen.opt.CountDepth;
import codelang.codegen.opt.DeadCode;
import codelang.codegen.opt.DefiniteAssignment;
import codelang.codegen.opt.DropExits;
import codelang.codegen.opt.EstimateFrequency;
import codelang.codegen.opt.ExposeAddressing;
import codelang.codegen.opt.IfConvert;
import codelang.codegen.opt.Inline;
import codelang.codegen.opt.JumpThreading;
import codelang.codegen.opt.LendArrays;
import codelang.codegen.opt.MergeTails;
import codelang.codegen.opt.MoveParts;
import codelang.codegen.opt.PoolConstants;
import codelang.codegen.opt.PredictBranches;
import codelang.codegen.opt.PromoteGlobals;
import codelang.codegen.opt.PropagateTypes;
import codelang.codegen.opt.ScalarReplace;
import codelang.codegen.opt.Sink;
import codelang.codegen.opt.SinkUpdates;
import codelang.codegen.opt.Specialise;
import codelang.codegen.opt.SplitAnswers;
import codelang.codegen.opt.Ssa;
import codelang.codegen.opt.ValueNumbering;
import codelang.codegen.opt.simplify.Simplify;
import codelang.codegen.own.CountReferences;
import codelang.codegen.own.HoistReads;
import codelang.codegen.own.SinkRetains;
import codelang.codegen.own.Uniqueness;
import codelang.codegen.pass.Pass;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.pass.Stage;
import codelang.codegen.speculate.ChooseLayouts;
import codelang.codegen.speculate.EliminateChecks;
import codelang.codegen.speculate.InsertGuards;
import codelang.codegen.speculate.LoopInvariants;
import codelang.codegen.speculate.Version;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every pass, and the orders in which they run. */
public final class Pipeline {
  private static final Pass SSA =
      inParallel("ssa", Tier.COLD, Ssa::run).at(Stage.LOWERED).leadingTo(Stage.SSA).required();
  private static final Pass DEAD_CODE =
      inParallel("dead-code", Tier.COLD, DeadCode::run).required();
  private static final Pass DROP_EXITS = inParallel("drop-exits", Tier.COLD, DropExits::run);
  private static final Pass PRUNE_DEPTH_COUNTS =
      ofProgram("prune-depth-counts", CountDepth::prune).at(Stage.LOWERED, Stage.SSA);
  private static final Pass INFER_TYPES =
      ofProgram("infer-types", PropagateTypes::afresh).required();
  private static final Pass UPDATE_TYPES =
      ofProgram("update-types", PropagateTypes::update).required();

  private static final Pass JUMP_THREADING =
      inParallel("jump-threading", Tier.TYPED, JumpThreading::run);

  private static final Pass ESTIMATE_FREQUENCY =
      ofProgram("estimate-frequency", EstimateFrequency::run);
  private static final Pass PROMOTE_GLOBALS =
      inParallel("promote-globals", Tier.COLD, PromoteGlobals::run).at(Stage.SSA);
  private static final Pass ERASE_TYPES =
      ofProgram("erase-types", program -> Forgetting.run(program.ir())).required();

  /** What needs the whole program: which functions there are, and what passes between them. */
  private static final List<Pass> INTERPROCEDURAL =
      List.of(
          DROP_EXITS,
          PRUNE_DEPTH_COUNTS,
          ofProgram("definite-assignment", DefiniteAssignment::run).at(Stage.SSA),
          INFER_TYPES,
          simplify(Tier.COLD),
          valueNumbering(Tier.COLD),
          ofProgram("lend-arrays", LendArrays::run).at(Stage.SSA),
          ofProgram("count-depth", CountDepth::complete).at(Stage.SSA).required(),
          ofProgram("specialise", Specialise::run).at(Stage.SSA),
          ESTIMATE_FREQUENCY,
          ofProgram("inline", Inline::run).at(Stage.SSA),
          ESTIMATE_FREQUENCY,
          valueNumbering(Tier.TYPED),
          PROMOTE_GLOBALS,
          JUMP_THREADING,
          INFER_TYPES,
          simplify(Tier.TYPED),
          valueNumbering(Tier.TYPED),
          ofProgram("split-answers", SplitAnswers::run).at(Stage.SSA),
          inParallel("sink-updates", Tier.TYPED, SinkUpdates::run).at(Stage.SSA),
          inParallel("move-parts", Tier.TYPED, MoveParts::run).at(Stage.SSA));

  /** Shapes are guessed first, so that the guesses about Numbers see records as their fields. */
  private static final List<Pass> SPECULATION =
      List.of(
          inParallel("version", Tier.SPECULATED, Version::run)
              .at(Stage.SSA)
              .leadingTo(Stage.VERSIONED),
          valueNumbering(Tier.COLD),
          UPDATE_TYPES,
          simplify(Tier.SPECULATED),
          valueNumbering(Tier.SPECULATED),
          ofFunctions("guard-shapes", Tier.SPECULATED, InsertGuards::onShapes).at(Stage.VERSIONED),
          UPDATE_TYPES,
          simplify(Tier.SPECULATED),
          valueNumbering(Tier.SPECULATED),
          scalarReplace(Tier.SPECULATED),
          ofProgram("choose-layouts", ChooseLayouts::run).at(Stage.VERSIONED),
          ofFunctions("guard-values", Tier.SPECULATED, InsertGuards::onEverything)
              .at(Stage.VERSIONED),
          INFER_TYPES,
          simplify(Tier.SPECULATED),
          valueNumbering(Tier.SPECULATED),
          UPDATE_TYPES,
          ofFunctions("loop-invariants", Tier.SPECULATED, LoopInvariants::run).at(Stage.VERSIONED),
          ofFunctions("drop-anchors", Tier.SPECULATED, Version::dropAnchors)
              .at(Stage.VERSIONED)
              .leadingTo(Stage.SETTLED)
              .required());

  private static final List<Pass> SCHEDULING =
      List.of(
          valueNumbering(Tier.TYPED),
          UPDATE_TYPES,
          simplify(Tier.TYPED),
          valueNumbering(Tier.TYPED),
          scalarReplace(Tier.TYPED),
          ofFunctions("if-convert", Tier.TYPED, IfConvert::run).at(Stage.SETTLED),
          inParallel("sink", Tier.TYPED, Sink::run).at(Stage.SETTLED),
          inParallel("expose-addressing", Tier.TYPED, ExposeAddressing::run).at(Stage.SETTLED),
          inParallel("hoist-reads", Tier.TYPED, HoistReads::run).at(Stage.SETTLED),
          valueNumbering(Tier.TYPED),
          UPDATE_TYPES,
          inParallel("predict-branches", Tier.TYPED, PredictBranches::run).at(Stage.SETTLED),
          ofFunctions("eliminate-checks", Tier.SPECULATED, EliminateChecks::run).at(Stage.SETTLED));

  private static final List<Pass> OWNERSHIP =
      List.of(
          inParallel("pool-constants", Tier.COLD, PoolConstants::run),
          DEAD_CODE,
          ofProgram("count-references", CountReferences::run).leadingTo(Stage.COUNTED).required(),
          inParallel("uniqueness", Tier.TYPED, Uniqueness::run).at(Stage.COUNTED),
          ofFunctions("sink-retains", Tier.SPECULATED, SinkRetains::run).at(Stage.COUNTED),
          inParallel("merge-tails", Tier.COLD, MergeTails::run).at(Stage.COUNTED));

  private Pipeline() {}

  private static Pass simplify(Tier least) {
    return ofFunctions("simplify", least, Simplify::run);
  }

  private static Pass valueNumbering(Tier least) {
    return inParallel("value-numbering", least, ValueNumbering::run);
  }

  private static Pass scalarReplace(Tier least) {
    return ofFunctions("scalar-replace", least, ScalarReplace::run);
  }

  /**
   * The passes that take a lowered program to the stage {@code COUNTED}.
   *
   * @param eraseTypes whether to forget what inference found, which tests selection
   */
  static List<Pass> optimising(boolean eraseTypes) {
    var passes = new ArrayList<>(List.of(SSA, DEAD_CODE));
    passes.addAll(INTERPROCEDURAL);
    passes.addAll(SPECULATION);
    passes.addAll(SCHEDULING);
    if (eraseTypes) {
      passes.add(ERASE_TYPES);
    }
    passes.addAll(OWNERSHIP);
    return passes;
  }

  /** All that an unoptimised build does with the whole program, which stays lowered. */
  static List<Pass> separating() {
    return List.of(
        ofProgram("separate", ProgramContext::separate).at(Stage.LOWERED).required(),
        PRUNE_DEPTH_COUNTS);
  }

  /** What it then does with each unit. Every value stays dynamic, and every operation generic. */
  static List<Pass> plain() {
    Pass countDepth = inParallel("count-depth", Tier.COLD, CountDepth::countInGlobal).required();
    var passes = new ArrayList<>(List.of(SSA, DEAD_CODE, DROP_EXITS, countDepth, PROMOTE_GLOBALS));
    passes.addAll(OWNERSHIP);
    return passes;
  }

  /** Each pass of an optimised build by its name, in the order of their first runs. */
  public static Map<String, Pass> byName() {
    var passes = new LinkedHashMap<String, Pass>();
    optimising(false).forEach(pass -> passes.putIfAbsent(pass.name(), pass));
    return passes;
  }
}
