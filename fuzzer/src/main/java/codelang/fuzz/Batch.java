package codelang.fuzz;

import codelang.oracle.NoVerdict;
import codelang.oracle.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Many programs in one source, since a C compiler costs far more to start than to feed.
 *
 * <p>A failure at the top level would end the run and skip the leak check. So a program that fails
 * there does it only when the variable CASE holds its tag, and the batch is run once for each such
 * case, and once with case 0 for all the rest.
 *
 * @param source the prelude and the programs, with a blank line between them
 * @param statements how many statements the programs have
 * @param reached how many of them run
 * @param steps how many statements run, repeats included
 */
record Batch(String source, List<Integer> cases, int statements, int reached, long steps) {
  static final String SEPARATOR = "\n\n";

  /** A program that leaves more of its statements unreached tests little for its cost. */
  private static final double LEAST_REACHED = 0.7;

  private static final String PRELUDE =
      """
      link "console" as term
      link "env" as env
      link "math" as math
      link "arrays" as arrays
      link "objects" as objects
      link "strings" as strings
      link "json" as json
      emit Get { name = "CASE", default = 0 } to env get { value as chosen }
      %s = 1%s
      """
          .formatted(Literals.INFINITY, "0".repeat(309));

  private static final int PRELUDE_LINES = (int) PRELUDE.lines().count();

  /** A program that was found fit, as it stands in the batch. */
  private record Member(String text, int tag, Outcome outcome) {
    boolean fails() {
      return outcome.failure().isPresent();
    }

    int reached() {
      return outcome.reached() - PRELUDE_LINES;
    }

    /** A one-line {@code if} is two statements, and a handler's header is none. */
    int statements() {
      return text.lines()
          .mapToInt(line -> line.endsWith("=>") ? 0 : line.matches(".*, (break|return .*)") ? 2 : 1)
          .sum();
    }
  }

  static Batch generate(Dice dice, int size, Reference reference) {
    Dispatch dispatch =
        dice.percent(75)
            ? Dispatch.LITERAL
            : dice.percent(60) ? Dispatch.AMONG_LITERALS : Dispatch.COMPUTED;
    // Where most of a source is cold, the optimiser infers only the hot part again.
    int looping = dice.percent(85) ? 100 : 15;
    var members = new ArrayList<Member>();
    while (members.size() < size) {
      int tag = members.size() + 1;
      vet(Generator.generate(dice, dispatch, dice.percent(looping), tag), tag, reference)
          .filter(member -> member.reached() >= LEAST_REACHED * member.statements())
          // Those that fail come first, so that their runs are short.
          .ifPresent(member -> members.add(member.fails() ? 0 : members.size(), member));
    }
    var source = new StringBuilder(PRELUDE);
    var cases = new ArrayList<>(List.of(0));
    members.forEach(member -> source.append('\n').append(member.text()));
    members.stream().filter(Member::fails).forEach(member -> cases.add(member.tag()));
    return new Batch(
        source.toString(),
        cases,
        members.stream().mapToInt(Member::statements).sum(),
        members.stream().mapToInt(Member::reached).sum(),
        members.stream().mapToLong(member -> member.outcome().steps()).sum());
  }

  private static Optional<Member> vet(Generator.Program program, int tag, Reference reference) {
    try {
      String text = program.definitions() + program.main();
      Outcome outcome = reference.runOne(PRELUDE + text);
      if (outcome.failure().isEmpty()) {
        return Optional.of(new Member(text, tag, outcome));
      }
      if (reference.runOne(PRELUDE + program.definitions()).failure().isPresent()) {
        return Optional.empty();
      }
      String gated = program.definitions() + "if chosen = " + tag + "\n" + program.main().indent(4);
      return Optional.of(new Member(gated, tag, outcome));
    } catch (NoVerdict tooCostly) {
      return Optional.empty();
    }
  }
}
