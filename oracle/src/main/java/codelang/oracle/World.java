package codelang.oracle;

import codelang.compiler.resolve.Program;
import codelang.compiler.resolve.Stmt;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a program shares with the libraries that it links: the process, and the tallies of a run.
 */
final class World {
  /** Stands for what the language leaves open, such as the wording of a module's Exception. */
  static final String UNSPECIFIED = "<unspecified>";

  final Map<String, String> environment;
  final Budget budget;

  private final Map<String, Program> libraries;
  private final StringBuilder output = new StringBuilder();
  private final Set<Stmt> reached = Collections.newSetFromMap(new IdentityHashMap<>());
  private long steps;

  World(Map<String, Program> libraries, Map<String, String> environment, long work) {
    this.libraries = libraries;
    this.environment = environment;
    this.budget = new Budget(work);
  }

  Program library(String fileName) {
    Program library = libraries.get(fileName);
    if (library == null) {
      throw new NoVerdict("the module " + fileName + " is not modelled");
    }
    return library;
  }

  void step(Stmt stmt) {
    reached.add(stmt);
    steps++;
    budget.spend(1);
  }

  void print(String line) {
    output.append(line).append('\n');
  }

  int printed() {
    return output.length();
  }

  Outcome outcome(Optional<String> failure) {
    if (output.indexOf(UNSPECIFIED) >= 0) {
      throw new NoVerdict("the program prints what the language leaves open");
    }
    return new Outcome(output.toString(), failure, reached.size(), steps);
  }
}
