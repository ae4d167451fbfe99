package codelang.codegen.select;

import codelang.codegen.DebugInfo;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Shown;
import codelang.codegen.ir.Tier;
import codelang.codegen.low.TranslationUnit;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.List;

/** Selects one program's units, and last those that define what the others share. */
public final class UnitSelector {
  private final Program program;
  private final DebugInfo debugInfo;
  private final Symbols symbols;

  public UnitSelector(Program program, DebugInfo debugInfo) {
    this.program = program;
    this.debugInfo = debugInfo;
    symbols = new Symbols(program);
  }

  public TranslationUnit select(ProgramContext context, Partition.Group group) {
    return unitOf(context, group.functions(), symbols).finish(group.name(), group.tier());
  }

  /**
   * Any thread may call this. The unit has its own sites, and the rest is {@link #noteShared}'s.
   */
  public TranslationUnit selectAlone(ProgramContext context, Partition.Group group) {
    Unit unit = unitOf(context, group.functions(), new Symbols(program));
    SiteTables.define(unit);
    return unit.finish(group.name(), group.tier());
  }

  /** Notes what a function that is still lowered, and is not to be optimised, will share. */
  public void noteShared(Function function) {
    function.forEachInstruction(
        instruction -> {
          if (instruction.attribute() instanceof Shape shape) {
            symbols.shape(shape);
          } else if (instruction.attribute() instanceof Shown shown && shown.shared()) {
            symbols.usedShown().add(shown.name());
          } else if (instruction.op() == Op.ENTER) {
            symbols.depth(instruction.attribute(String.class));
          }
        });
  }

  /** The shared units, the first of which also gets these functions. */
  public List<TranslationUnit> selectRest(ProgramContext context, List<Function> functions) {
    Unit last = unitOf(context, functions, symbols);
    Descriptor.define(program, last);
    var units = new ArrayList<>(List.of(last.finish("program", Partition.highestTier(functions))));
    if (!symbols.usedShown().isEmpty()) {
      var shared = new Unit(symbols);
      symbols.usedShown().forEach(name -> ShownVariables.defineShared(name, shared));
      units.add(shared.finish("variables", Tier.COLD));
    }
    return units;
  }

  private Unit unitOf(ProgramContext context, List<Function> functions, Symbols names) {
    var unit = new Unit(names);
    functions.forEach(
        function -> new FunctionSelector(context.of(function), unit, debugInfo).select());
    return unit;
  }
}
