package codelang.compiler.cli;

import codelang.compiler.diagnostic.RefusedException;
import codelang.compiler.syntax.SourceReader;
import codelang.loader.LinkException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a file of {@code code test} says of its own end.
 *
 * @param mustFail whether its name starts with {@code fail_}
 * @param text what its first line says must be in the failure's message, if anything
 */
record Expectation(boolean mustFail, @Nullable String text) {
  private static final Pattern DIRECTIVE = Pattern.compile("\\|\\s*fails:(?:\\s*error: )?(.*)");

  /** How the compiler, and a program that links as it runs, say that a link finds nothing. */
  private static final Pattern MISSING_LINK =
      Pattern.compile(
          Pattern.quote(LinkException.NotFound.START)
              + "|cannot load native module .*No such file");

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
   * Why a failure with these messages is not the one that a {@code fail_} file is there to show, if
   * it is not.
   */
  Optional<String> objectionTo(List<String> messages) {
    if (text != null) {
      return messages.stream().anyMatch(message -> message.contains(text))
          ? Optional.empty()
          : Optional.of("failed, but not with '" + text + "'");
    }
    return messages.stream().anyMatch(message -> MISSING_LINK.matcher(message).lookingAt())
        ? Optional.of("failed, but because a link finds nothing")
        : Optional.empty();
  }
}
