package codelang.compiler.lower;

import codelang.codegen.Backend;
import codelang.codegen.CUnit;
import codelang.codegen.ir.Program;
import codelang.compiler.linkage.Artifact;
import codelang.compiler.linkage.LinkRequest;
import codelang.compiler.linkage.Linkage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Takes a resolved program through lowering and the back end. */
public final class Translator {
  private Translator() {}

  public static List<CUnit> toC(LinkRequest request, Backend.Options options) {
    var units = new ArrayList<CUnit>();
    toC(request, options, false, unit -> units.add(unit.get()));
    return units;
  }

  /**
   * Hands over each unit as soon as it can be printed, the slowest to compile first.
   *
   * @param coverage whether the program is to count the statements that it runs
   */
  public static void toC(
      LinkRequest request,
      Backend.Options options,
      boolean coverage,
      Consumer<Supplier<CUnit>> units) {
    Backend.toC(lower(request, options, coverage), options, units);
  }

  public static String toIr(LinkRequest request, Backend.Options options) {
    return Backend.toIr(lower(request, options, false), options);
  }

  private static Program lower(LinkRequest request, Backend.Options options, boolean coverage) {
    Artifact artifact = request.artifact();
    return new Lowering(request.program(), artifact, options, coverage)
        .run(Linkage.typedEntries(request));
  }
}
