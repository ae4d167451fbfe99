package codelang.codegen;

import codelang.codegen.emit.UnitPrinter;
import codelang.codegen.ir.Printer;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Tier;
import codelang.codegen.pass.FunctionContext;
import codelang.codegen.pass.PassManager;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.pass.Stage;
import codelang.codegen.select.Partition;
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

  /** Hands over each unit as soon as it is selected. Any thread may then have it printed. */
  public static void toC(Program program, Options options, Consumer<Supplier<CUnit>> units) {
    var printer = new UnitPrinter();
    Partition.select(
        run(program, options),
        options.debugInfo(),
        unit -> units.accept(() -> new CUnit(unit.name(), printer.print(unit), unit.tier())));
  }

  /** The IR that the C would be made from. */
  public static String toIr(Program program, Options options) {
    return Printer.print(run(program, options).ir());
  }

  private static ProgramContext run(Program program, Options options) {
    var context = new ProgramContext(program);
    new PassManager(context, options.passes())
        .run(Pipeline.of(options.optimise(), options.eraseTypes()), Stage.LOWERED);
    context.functions(Tier.COLD).forEach(FunctionContext::compact);
    return context;
  }
}
