package codelang.bench;

import java.io.IOException;
import java.util.function.Predicate;

/** A command to be timed, what its output must be, and what is done, untimed, before each run. */
public record Contender(String name, Command command, Predicate<String> accepts, Step before) {
  /** Work that is not timed. */
  public interface Step {
    void run() throws IOException, InterruptedException;
  }

  /** A contender that only has to succeed. */
  public static Contender of(String name, Command command) {
    return new Contender(name, command, output -> true, () -> {});
  }

  /** The same, but every run must print exactly {@code output}. */
  public Contender printing(String output) {
    return new Contender(name, command, output::equals, before);
  }

  public Contender after(Step step) {
    return new Contender(name, command, accepts, step);
  }
}
