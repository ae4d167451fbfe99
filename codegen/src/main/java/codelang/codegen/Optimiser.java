package codelang.codegen;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.analysis.Heat;
import codelang.codegen.analysis.Inference;
import codelang.codegen.guess.Guessing;
import codelang.codegen.guess.Hoisting;
import codelang.codegen.guess.Layouts;
import codelang.codegen.guess.Settling;
import codelang.codegen.guess.Versioning;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Program;
import codelang.codegen.opt.DeferFields;
import codelang.codegen.opt.DepthCounting;
import codelang.codegen.opt.EarlyReads;
import codelang.codegen.opt.Extremes;
import codelang.codegen.opt.FlattenAnswers;
import codelang.codegen.opt.Folding;
import codelang.codegen.opt.ForgetParts;
import codelang.codegen.opt.HoldGlobals;
import codelang.codegen.opt.HostCopies;
import codelang.codegen.opt.Inlining;
import codelang.codegen.opt.Lending;
import codelang.codegen.opt.Lookups;
import codelang.codegen.opt.Pruning;
import codelang.codegen.opt.Reloads;
import codelang.codegen.opt.Reopening;
import codelang.codegen.opt.Sinking;
import codelang.codegen.opt.Specialising;
import codelang.codegen.opt.Splicing;
import codelang.codegen.opt.SplitRecords;
import codelang.codegen.opt.Tallies;
import codelang.codegen.opt.Threading;
import codelang.codegen.opt.Unpacking;
import codelang.codegen.opt.ViewSlices;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The optimising passes, in order. Those up to inlining see the whole program; the rest see only
 * the functions with hot code, and of a very large program only as many as its budget allows.
 */
final class Optimiser {
  /** In instructions. Each is compiled twice over, and the C compiler is slow on hot code. */
  private static final int SPECULATION_BUDGET = 15_000;

  /** Splitting a record may show that one inside it can be split too. */
  private static final int MOST_NESTED_SPLITS = 3;

  /** Keeping a part open may show that the next update is of that part too. */
  private static final int MOST_REOPENINGS = 8;

  private final Program program;
  private final Passes passes;
  private List<Function> scope;
  private Inference inference;

  Optimiser(Program program, Passes passes) {
    this.program = program;
    this.passes = passes;
    scope = program.functions();
    passes.run("depth pruning", DepthCounting::prune);
    passes.run("early reads", EarlyReads::run);
    inference = Inference.run(program);
  }

  void run() {
    prune(program.functions());
    specialise();
    passes.run("lending", Lending::run);
    addFunctions();
    passes.run("heat", Heat::mark);
    passes.run("inlining", Inlining::run);
    scope = new ArrayList<>(program.functions());
    scope.removeIf(function -> !Heat.hasHotCode(function));
    passes.run("reloads", all -> Reloads.run(all, scope));
    passes.run("hold globals", all -> HoldGlobals.run(all, scope));
    thread();
    simplify();
    passes.run("flatten answers", FlattenAnswers::run);
    each("splicing", Splicing::run);
    each("forget parts", ForgetParts::run);
    passes.run(
        "versioning", all -> Heat.hottest(scope, SPECULATION_BUDGET).forEach(Versioning::run));
    each("folding", Folding::run);
    simplify();
    speculate();

    each("tallies", Tallies::run);
    for (int part = 0; part < MOST_REOPENINGS && any("reopening", Reopening::run); part++) {
      each("folding", Folding::run);
    }
    each("lookups", Lookups::run);
    each("folding", Folding::run);
    each("sinking", Sinking::run);
    each("defer fields", DeferFields::run);
    settleTypes();
    each("extremes", Extremes::run);
    each("drop needless checks", Settling::dropNeedlessChecks);
  }

  /** Inference must start afresh if these add a function, as a count in a parameter does. */
  private void addFunctions() {
    int functions = program.functions().size();
    passes.run("depth counting", all -> DepthCounting.complete(all, true));
    passes.run("host copies", HostCopies::run);
    if (program.functions().size() > functions) {
      inference = Inference.run(program);
      prune(program.functions());
    }
  }

  private void speculate() {
    if (any("guess shapes", Guessing::shapes)) {
      simplify();
    }
    splitRecords();
    passes.run("layouts", all -> Layouts.run(all, scope));
    each("guessing", function -> Guessing.everything(function, program.packings()));
    simplify();
    if (any("view slices", ViewSlices::run)) {
      settleTypes();
    }
    passes.run("hoisting", all -> Hoisting.run(all, scope));
    each("drop anchors", Settling::dropAnchors);
    each("folding", Folding::run);
    simplify();
    if (any("unpacking", Unpacking::run)) {
      thread();
      simplify();
      splitRecords();
    }
  }

  private void thread() {
    each("folding", Folding::run);
    each("threading", Threading::run);
    each("folding", Folding::run);
  }

  private void splitRecords() {
    for (int depth = 0;
        depth < MOST_NESTED_SPLITS && any("split records", SplitRecords::run);
        depth++) {
      each("folding", Folding::run);
      simplify();
    }
  }

  private void simplify() {
    settleTypes();
    specialise();
  }

  private void specialise() {
    each("specialising", function -> Specialising.run(function, program.shapes()));
    each("folding", Folding::run);
  }

  /**
   * Starting afresh finds narrower types, and costs little more when most functions are in scope.
   */
  private void settleTypes() {
    List<Function> inferred = scope;
    if (3 * size(scope) >= size(program.functions())) {
      inference = Inference.run(program);
      inferred = program.functions();
    } else {
      inference.update(scope);
    }
    prune(inferred);
  }

  private void prune(List<Function> inferred) {
    inferred.forEach(Pruning::run);
    if (inferred == program.functions()) {
      var reachable = new HashSet<>(new CallGraph(program).calleesFirst());
      program.functions().retainAll(reachable);
      scope.retainAll(reachable);
    }
    passes.finish("pruning", inferred);
  }

  private static int size(List<Function> functions) {
    int size = 0;
    for (Function function : functions) {
      size += function.blocks().size();
    }
    return size;
  }

  private void each(String name, Consumer<Function> pass) {
    passes.run(name, scope, pass);
  }

  /** Says whether the pass changed any function. */
  private boolean any(String name, Predicate<Function> pass) {
    var changed = new ArrayList<Function>();
    each(
        name,
        function -> {
          if (pass.test(function)) {
            changed.add(function);
          }
        });
    return !changed.isEmpty();
  }
}
