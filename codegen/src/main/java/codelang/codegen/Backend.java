package codelang.codegen;

import codelang.codegen.emit.UnitPrinter;
import codelang.codegen.ir.Printer;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Tier;
import codelang.codegen.low.TranslationUnit;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.pass.Pass;
import codelang.codegen.pass.PassManager;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.pass.Stage;
import codelang.codegen.pass.Workers;
import codelang.codegen.select.Partition;
import codelang.codegen.select.UnitSelector;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Takes a lowered program through the {@link Pipeline}, and on to C. It uses the program up. */
public final class Backend {
  /**
   * How to compile.
   *
   * @param optimise if not, every value stays dynamic and every operation generic
   * @param eraseTypes whether to forget what inference found, which tests selection
   */
  public record Options(
      boolean optimise, DebugInfo debugInfo, boolean eraseTypes, PassManager.Options passes) {}

  private Backend() {}

  /** Hands over each unit as soon as any thread can finish it. */
  public static void toC(Program program, Options options, Consumer<Supplier<CUnit>> units) {
    var printer = new UnitPrinter();
    Consumer<TranslationUnit> selected =
        unit -> units.accept(() -> new CUnit(unit.name(), printer.print(unit), unit.tier()));
    ProgramContext context = start(program, options);
    var selector = new UnitSelector(program, options.debugInfo());
    List<Partition.Group> groups = Partition.of(program);
    if (options.optimise() || groups.isEmpty() || !options.passes().printed().isEmpty()) {
      finish(context, options);
      groups.forEach(group -> selected.accept(selector.select(context, group)));
      selector
          .selectRest(context, groups.isEmpty() ? program.functions() : List.of())
          .forEach(selected);
      return;
    }
    program.functions().forEach(selector::noteShared);
    List<TranslationUnit> rest = selector.selectRest(context, List.of());
    for (Partition.Group group : groups) {
      ProgramContext part = context.part(group.functions());
      Supplier<String> source =
          () -> printer.print(selector.selectAlone(finish(part, options), group));
      units.accept(
          () ->
              new CUnit(
                  group.name(),
                  group.tier(),
                  Fingerprint.of(
                      part,
                      group.functions(),
                      options.debugInfo() + " " + new TreeSet<>(options.passes().skipped())),
                  () -> Workers.onDeepStack(source)));
    }
    rest.forEach(selected);
  }

  /** The IR that the C would be made from. */
  public static String toIr(Program program, Options options) {
    return Printer.print(finish(start(program, options), options).ir());
  }

  /** Runs the passes that need the whole program. */
  private static ProgramContext start(Program program, Options options) {
    var context = new ProgramContext(program);
    List<Pass> passes =
        options.optimise() ? Pipeline.optimising(options.eraseTypes()) : Pipeline.separating();
    new PassManager(context, options.passes()).run(passes, Stage.LOWERED);
    return context;
  }

  /** Runs the rest, on a program or on a part of one. */
  private static ProgramContext finish(ProgramContext context, Options options) {
    if (!options.optimise()) {
      new PassManager(context, options.passes()).run(Pipeline.plain(), Stage.LOWERED);
    }
    context.functions(Tier.COLD).forEach(FunctionContext::compact);
    return context;
  }
}
