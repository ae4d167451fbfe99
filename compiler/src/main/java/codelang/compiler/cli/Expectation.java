package codelang.compiler.cli;

import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.syntax.SourceReader;
import codelang.loader.LinkException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a file of {@code code test} says of its own end.
 *
 * @param mustFail whether its name starts with {@code fail_}
 * @param text what its first line says must be in the error, if anything
 */
record Expectation(boolean mustFail, @Nullable String text) {
  private static final Pattern DIRECTIVE = Pattern.compile("\\|\\s*fails:(.*)");

  /** How the compiler, and a program that links as it runs, say that a link finds nothing. */
  private static final Pattern MISSING_LINK =
      Pattern.compile(
          "(?m)^error: (?:"
              + Pattern.quote(LinkException.NotFound.START)
              + "|cannot load native module .*No such file)");

  static Expectation of(Path file, Path workingDirectory) {
    boolean mustFail = String.valueOf(file.getFileName()).startsWith("fail_");
    return new Expectation(mustFail, mustFail ? directive(file, workingDirectory) : null);
  }

  private static @Nullable String directive(Path file, Path workingDirectory) {
    try {
      Matcher line = DIRECTIVE.matcher(SourceReader.read(file, workingDirectory).lineText(1));
      return line.matches() && !line.group(1).isBlank() ? line.group(1).strip() : null;
    } catch (RefusedException e) {
      return null; // The build meets the same refusal, and reports it.
    }
  }

  /**
   * Why {@code error} is not the failure that a {@code fail_} file is there to show, if it is not.
   */
  Optional<String> objectionTo(String error) {
    if (text != null) {
      return error.contains(text)
          ? Optional.empty()
          : Optional.of("failed, but not with '" + text + "'");
    }
    return MISSING_LINK.matcher(error).find()
        ? Optional.of("failed, but because a link finds nothing")
        : Optional.empty();
  }
}
