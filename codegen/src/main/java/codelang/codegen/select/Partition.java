package codelang.codegen.select;

import codelang.codegen.DebugInfo;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Tier;
import codelang.codegen.low.Names;
import codelang.codegen.low.TranslationUnit;
import codelang.codegen.pass.ProgramContext;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * Cuts a program into translation units. A small one is a single unit, since starting the C
 * compiler is most of its cost. A large one is cut by tier and then at functions chosen by their
 * names, so that units compile in parallel and an edit changes few.
 */
public final class Partition {
  /** These are in instructions, weighted by what each costs the C compiler. */
  private static final int LARGEST_SINGLE_UNIT = 1500;

  private static final int SMALLEST_UNIT = 2000;
  private static final int LARGEST_UNIT = 8000;

  /** A unit that is large enough ends after about one function in this many. */
  private static final int FUNCTIONS_PER_BOUNDARY = 4;

  private final ProgramContext program;
  private final DebugInfo debugInfo;
  private final Consumer<TranslationUnit> units;
  private final Symbols symbols;

  private Partition(ProgramContext program, DebugInfo debugInfo, Consumer<TranslationUnit> units) {
    this.program = program;
    this.debugInfo = debugInfo;
    this.units = units;
    symbols = new Symbols(program.ir());
  }

  /**
   * Selects every function, and hands over each unit when it is complete, the slowest kinds first.
   */
  public static void select(
      ProgramContext program, DebugInfo debugInfo, Consumer<TranslationUnit> units) {
    new Partition(program, debugInfo, units).run();
  }

  private void run() {
    List<Function> all = program.ir().functions();
    Tier highest =
        all.stream().map(Function::tier).max(Comparator.naturalOrder()).orElse(Tier.COLD);
    List<Function> rest = all;
    if (all.stream().mapToInt(function -> cost(function, highest)).sum() > LARGEST_SINGLE_UNIT) {
      cut(Tier.SPECULATED);
      cut(Tier.TYPED);
      cut(Tier.COLD);
      rest = List.of();
    }
    Unit last = unitOf(rest);
    Descriptor.define(program.ir(), last);
    units.accept(last.finish("program", rest.isEmpty() ? Tier.COLD : highest));
    if (!symbols.usedShown().isEmpty()) {
      var shared = new Unit(symbols);
      symbols.usedShown().forEach(name -> ShownVariables.defineShared(name, shared));
      units.accept(shared.finish("variables", Tier.COLD));
    }
  }

  private static int cost(Function function, Tier tier) {
    int instructions =
        function.blocks().stream().mapToInt(block -> block.instructions().size()).sum();
    return instructions
        * switch (tier) {
          case COLD -> 1;
          case TYPED -> 2;
          case SPECULATED -> 4;
        };
  }

  private void cut(Tier tier) {
    List<Function> functions =
        program.ir().functions().stream().filter(function -> function.tier() == tier).toList();
    int start = 0;
    int size = 0;
    for (int i = 0; i < functions.size(); i++) {
      size += cost(functions.get(i), tier);
      if (i == functions.size() - 1
          || size > (isBoundary(functions.get(i)) ? SMALLEST_UNIT : LARGEST_UNIT)
          || (size > SMALLEST_UNIT / 2 && cost(functions.get(i + 1), tier) > SMALLEST_UNIT)) {
        String name =
            tier.name().toLowerCase(Locale.ROOT)
                + "_"
                + Names.abbreviate(Names.mangle(functions.get(start).name()));
        units.accept(unitOf(functions.subList(start, i + 1)).finish(name, tier));
        start = i + 1;
        size = 0;
      }
    }
  }

  private static boolean isBoundary(Function function) {
    return Math.floorMod((function.name().hashCode() * 0x9e3779b1) >> 8, FUNCTIONS_PER_BOUNDARY)
        == 0;
  }

  private Unit unitOf(List<Function> functions) {
    var unit = new Unit(symbols);
    functions.forEach(
        function -> new FunctionSelector(program.of(function), unit, debugInfo).select());
    return unit;
  }
}
