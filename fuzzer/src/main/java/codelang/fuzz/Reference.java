package codelang.fuzz;

import codelang.compiler.resolve.Program;
import codelang.compiler.testing.Workspace;
import codelang.oracle.Interpreter;
import codelang.oracle.Outcome;
import codelang.oracle.Sources;
import java.util.Map;

/** The interpreter, as the fuzzer uses it: on text, and within a budget. */
record Reference(Workspace workspace) {
  private static final String FILE = "reference.code";
  private static final long WORK_PER_PROGRAM = 100_000;

  Program load(String source) {
    return Sources.load(workspace.write(FILE, source).path(FILE));
  }

  /** Runs a single generated program. */
  Outcome runOne(String source) {
    return Interpreter.run(load(source), Map.of(), WORK_PER_PROGRAM);
  }

  /** Runs one case of a batch, or of what shrinking has left of one. */
  static Outcome runCase(Program batch, int chosen) {
    long programs = batch.files().get(0).text().split(Batch.SEPARATOR, -1).length;
    return Interpreter.run(batch, Map.of("CASE", "" + chosen), programs * WORK_PER_PROGRAM);
  }
}
