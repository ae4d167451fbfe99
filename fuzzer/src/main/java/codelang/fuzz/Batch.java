package codelang.fuzz;

import codelang.oracle.NoVerdict;
import codelang.oracle.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Many programs in one source, since a C compiler costs far more to start than to feed.
 *
 * <p>A failure at the top level would end the run and skip the leak check. So a program that fails
 * there does it only when the variable CASE holds its tag, and the batch is run once for each such
 * case, and once with case 0 for all the rest.
 *
 * @param source a {@link Bundle} of the prelude and the programs, with a blank line between them
 * @param statements how many statements the programs have
 * @param reached how many of them run
 * @param steps how many statements run, repeats included
 */
record Batch(String source, List<Integer> cases, int statements, int reached, long steps) {
  static final String SEPARATOR = "\n\n";

  /** A program that leaves more of its statements unreached tests little for its cost. */
  private static final double LEAST_REACHED = 0.7;

  /**
   * A program that was found fit, as it stands in the batch.
   *
   * @param reached how many of its own statements run
   */
  private record Member(String text, int tag, boolean fails, int reached, long steps) {
    int statements() {
      return text.lines().mapToInt(Member::statements).sum();
    }

    /** A one-line {@code if} is two statements, and a handler's header is none. */
    private static int statements(String line) {
      if (line.startsWith(Bundle.SWITCH) || line.matches(".*=>( \\{)?| *[{}]")) {
        return 0;
      }
      return line.matches(".*, (break|return .*)") ? 2 : 1;
    }
  }

  static Batch generate(Dice dice, Setting setting, int size, Reference reference) {
    while (true) {
      Batch batch = of(setting, members(dice, setting, size, reference));
      try {
        batch.cases().forEach(reference.load(batch.source())::run);
        return batch;
      } catch (NoVerdict together) {
        // Rarely, what one program leaves in a module takes another out of the interpreter's reach.
      }
    }
  }

  private static List<Member> members(Dice dice, Setting setting, int size, Reference reference) {
    int inPrelude = reference.load(setting.prelude()).run(0).reached();
    var members = new ArrayList<Member>();
    while (members.size() < size) {
      int tag = members.size() + 1;
      vet(Generator.generate(dice, setting, tag, tag == size), setting, inPrelude, reference)
          .filter(member -> member.reached() >= LEAST_REACHED * member.statements())
          // Those that fail come first, so that their runs are short.
          .ifPresent(member -> members.add(member.fails() ? 0 : members.size(), member));
    }
    return members;
  }

  private static Batch of(Setting setting, List<Member> members) {
    var source = new StringBuilder(setting.prelude());
    var cases = new ArrayList<>(List.of(0));
    members.forEach(member -> source.append('\n').append(member.text()));
    members.stream().filter(Member::fails).forEach(member -> cases.add(member.tag()));
    return new Batch(
        source.toString(),
        cases,
        members.stream().mapToInt(Member::statements).sum(),
        members.stream().mapToInt(Member::reached).sum(),
        members.stream().mapToLong(Member::steps).sum());
  }

  private static Optional<Member> vet(
      Generator.Program program, Setting setting, int inPrelude, Reference reference) {
    Function<String, Outcome> run = text -> reference.load(setting.prelude() + text).run(0);
    try {
      String text = program.definitions() + program.main();
      Outcome outcome = run.apply(text);
      boolean fails = outcome.failure().isPresent();
      if (fails) {
        if (run.apply(program.definitions()).failure().isPresent()) {
          return Optional.empty();
        }
        text =
            program.definitions()
                + "if chosen = "
                + program.tag()
                + "\n"
                + program.main().indent(4);
      }
      return Optional.of(
          new Member(text, program.tag(), fails, outcome.reached() - inPrelude, outcome.steps()));
    } catch (NoVerdict unknown) {
      return Optional.empty();
    }
  }
}
