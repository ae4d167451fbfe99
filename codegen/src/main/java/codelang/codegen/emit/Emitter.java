package codelang.codegen.emit;

import codelang.codegen.CUnit;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Tier;
import codelang.codegen.pass.ProgramContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/**
 * Turns a program into C units. A small one is a single unit, since starting the C compiler is most
 * of its cost. A large one is split, so that units compile in parallel and an edit changes few.
 */
public final class Emitter {
  /** In blocks. */
  private static final int SINGLE_UNIT_SIZE = 1500;

  private static final int LARGEST_UNIT = 1500;

  /** A unit ends after about one function in this many, chosen by name and not by position. */
  private static final int FUNCTIONS_PER_UNIT = 24;

  private final Program program;
  private final boolean optimised;
  private final Templates templates = new Templates(Emitter.class, "c.stg");
  private final Symbols symbols;
  private final ProgramContext context;
  private final List<CUnit> units = new ArrayList<>();

  private Emitter(ProgramContext context, boolean optimised) {
    this.context = context;
    program = context.ir();
    this.optimised = optimised;
    symbols = new Symbols(program);
  }

  /** An unoptimised program has no inline code, and tells a debugger its source lines. */
  public static List<CUnit> emit(ProgramContext program, boolean optimised) {
    return new Emitter(program, optimised).run();
  }

  private List<CUnit> run() {
    var hot = new ArrayList<Function>();
    var cold = new ArrayList<Function>();
    int size = 0;
    for (Function function : program.functions()) {
      (function.tier() == Tier.COLD ? cold : hot).add(function);
      size += function.blocks().size();
    }
    boolean single = size <= SINGLE_UNIT_SIZE;
    if (!single) {
      split(hot, true);
      split(cold, false);
    }
    Unit last = unitOf(single ? program.functions() : List.of());
    Descriptor.emit(program, last);
    units.add(new CUnit("program", last.render(), single && !hot.isEmpty()));
    return units;
  }

  private void split(List<Function> functions, boolean hot) {
    int start = 0;
    int size = 0;
    for (int i = 0; i < functions.size(); i++) {
      Function function = functions.get(i);
      size += function.blocks().size();
      boolean boundary =
          Math.floorMod((function.name().hashCode() * 0x9e3779b1) >> 8, FUNCTIONS_PER_UNIT) == 0;
      if (boundary || size > LARGEST_UNIT || i == functions.size() - 1) {
        String name = (hot ? "hot" : "cold") + units.size();
        units.add(new CUnit(name, unitOf(functions.subList(start, i + 1)).render(), hot));
        start = i + 1;
        size = 0;
      }
    }
  }

  private Unit unitOf(List<Function> functions) {
    var unit = new Unit(templates, symbols);
    for (Function function : functions) {
      FunctionEmitter.emit(
          function, new HashSet<>(context.of(function).hotBlocks()), unit, !optimised);
    }
    return unit;
  }
}
