package codelang.fuzz;

import codelang.compiler.resolve.Program;
import codelang.harness.Workspace;
import codelang.oracle.Interpreter;
import codelang.oracle.Outcome;
import codelang.oracle.Sources;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The interpreter, as the fuzzer uses it: on the text of a {@link Bundle}, and within a budget. */
record Reference(Workspace workspace) {
  private static final long WORK_PER_PROGRAM = 400_000;

  /** A bundle as the front end has read it. */
  record Loaded(Bundle bundle, Program main, Map<String, Program> libraries) {
    /** Runs one case of a batch, or of what shrinking has left of one. */
    Outcome run(int chosen) {
      long programs = bundle.text().split(Batch.SEPARATOR, -1).length;
      return Interpreter.run(
          main, libraries, Map.of("CASE", "" + chosen), programs * WORK_PER_PROGRAM);
    }

    Stream<Program> programs() {
      return Stream.concat(Stream.of(main), libraries.values().stream());
    }
  }

  Loaded load(String source) {
    var bundle = new Bundle(source);
    Workspace files = bundle.writeTo(workspace.in("reference"));
    var libraries = new HashMap<String, Program>();
    bundle
        .library()
        .ifPresent(
            library -> {
              // The front end opens no shared library, so an empty one can stand for either kind.
              files.write(Library.SHARED.artifact(), "");
              libraries.put(Library.SHARED.artifact(), Sources.load(files.path(library.source())));
            });
    return new Loaded(bundle, Sources.load(files.path(Bundle.MAIN)), libraries);
  }
}
