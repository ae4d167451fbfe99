package codelang.compiler.cli;

import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.driver.EntryPoint;
import codelang.compiler.driver.Environment;
import codelang.compiler.resolve.Program;
import codelang.loader.SearchSettings;
import picocli.CommandLine.Parameters;

/** The argument of a command that takes one program. */
final class ProgramPath {
  @Parameters(
      arity = "0..1",
      paramLabel = "<path>",
      description = "A source file, or a directory with a main.code (default: .).")
  private String path = ".";

  EntryPoint find(Environment environment) {
    return EntryPoint.find(environment, path);
  }

  /** Loads the program for a command that does not build it. */
  Program load(Environment environment) throws RefusedException {
    return environment.load(find(environment).file(), settings(environment));
  }

  /** Links are resolved as they would be for an executable. */
  static SearchSettings settings(Environment environment) {
    return environment.searchSettings(null, /* buildingLibrary= */ false);
  }
}
