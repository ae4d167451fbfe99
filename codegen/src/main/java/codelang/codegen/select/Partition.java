package codelang.codegen.select;

import codelang.codegen.ir.Function;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Site;
import codelang.codegen.ir.Tier;
import codelang.codegen.low.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Cuts a program into translation units. A small one is a single unit, since starting the C
 * compiler is most of its cost. A large one is cut by tier, and then at functions chosen by their
 * names, so that units compile in parallel and an edit changes few.
 */
public final class Partition {
  /** These are in instructions, weighted by what each costs the C compiler. */
  private static final int LARGEST_SINGLE_UNIT = 1500;

  private static final int SMALLEST_UNIT = 2000;
  private static final int LARGEST_UNIT = 8000;

  /** A unit that is large enough ends after about one function in this many. */
  private static final int FUNCTIONS_PER_BOUNDARY = 4;

  /** The functions of one unit. */
  public record Group(String name, Tier tier, List<Function> functions) {}

  private Partition() {}

  /** The slowest kinds come first. There are none if the program is best left whole. */
  public static List<Group> of(Program program) {
    List<Function> all = program.functions();
    Tier highest = highestTier(all);
    var groups = new ArrayList<Group>();
    if (all.stream().mapToInt(function -> cost(function, highest)).sum() > LARGEST_SINGLE_UNIT) {
      for (Tier tier : List.of(Tier.SPECULATED, Tier.TYPED, Tier.COLD)) {
        cut(all.stream().filter(function -> function.tier() == tier).toList(), tier, groups);
      }
    }
    return groups;
  }

  static Tier highestTier(List<Function> functions) {
    return functions.stream().map(Function::tier).max(Comparator.naturalOrder()).orElse(Tier.COLD);
  }

  /**
   * A separate function is measured before its references are counted, which adds as much again.
   */
  private static int cost(Function function, Tier tier) {
    int instructions =
        function.blocks().stream().mapToInt(block -> block.instructions().size()).sum();
    return switch (tier) {
      case COLD -> function.isSeparate() ? 2 * instructions : instructions;
      case TYPED -> 2 * instructions;
      case SPECULATED -> 4 * instructions;
    };
  }

  private static void cut(List<Function> functions, Tier tier, List<Group> groups) {
    int start = 0;
    int size = 0;
    for (int i = 0; i < functions.size(); i++) {
      Function last = functions.get(i);
      Function next = i + 1 < functions.size() ? functions.get(i + 1) : null;
      size += cost(last, tier);
      if (next == null
          || size > (isBoundary(last) ? SMALLEST_UNIT : LARGEST_UNIT)
          || (size > SMALLEST_UNIT / 2
              && (cost(next, tier) > SMALLEST_UNIT || endsFile(last, next)))) {
        String name =
            tier.name().toLowerCase(Locale.ROOT)
                + "_"
                + Names.abbreviate(Names.mangle(functions.get(start).name()));
        groups.add(new Group(name, tier, functions.subList(start, i + 1)));
        start = i + 1;
        size = 0;
      }
    }
  }

  private static boolean isBoundary(Function function) {
    return Math.floorMod((function.name().hashCode() * 0x9e3779b1) >> 8, FUNCTIONS_PER_BOUNDARY)
        == 0;
  }

  /** Separate functions have their lines in them, so an edit changes the rest of its file. */
  private static boolean endsFile(Function last, Function next) {
    Site before = last.header();
    Site after = next.header();
    return last.isSeparate()
        && (before == null || after == null || !before.file().equals(after.file()));
  }
}
