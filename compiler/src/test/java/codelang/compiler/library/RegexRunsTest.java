package codelang.compiler.library;

import codelang.harness.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Skipping a run of characters that has failed already changes no match. */
final class RegexRunsTest {
  private static final int PATTERNS = Integer.getInteger("regex.patterns", 4000);
  private static final List<String> ATOMS =
      List.of("a", "b", "é", ".", "\\w", "[ab]", "[^a]", "\\p{L}", "\\+", "[]+]", "\\X", "@");
  private static final List<String> OTHERS =
      List.of("|", "\\b", "$", "^", "(?i)", "(?U)", "(?x)", " ", "\\1", "\\K", "(?<=a)", "(?1)");
  private static final List<String> COUNTS =
      List.of("", "", "", "+", "+", "*", "*", "?", "+?", "*?", "++", "?+", "{2,}", "{2}", "{1,2}+");
  private static final List<String> OPENINGS =
      List.of("(", "(", "(?:", "(?:", "(?i:", "(?>", "(?=", "(?!", "(?|");

  private final Random random = new Random(1);

  @Test
  void aPatternFindsWhatItDoesWithoutSkipping(@TempDir Path directory) {
    var input = new StringBuilder();
    for (int i = 0; i < PATTERNS; i++) {
      input.append(pattern(2)).append('\n');
      for (int length = 40; length > 0; length--) {
        input.append("aaaabbé+@ ".charAt(random.nextInt(10)));
      }
      input.append('\n');
    }
    Libraries.needing(new Workspace(directory), "regex")
        .sanitized()
        .build(
            """
            link "regex" as regex
            link "console" as c
            matched = 0
            loop
                emit ReadLine to c get { value as pattern }
                emit ReadLine to c get { value as text }
                if text = null, break
                | A comment turns skipping off, and the second use of a pattern is by machine code.
                emit Find { value = text, pattern = pattern + "(?#)" } to regex get plain
                if plain ∈ Exception, continue
                if plain.value ≠ [], matched += 1
                loop _ over [1, 2]
                    emit Find { value = text, pattern = pattern } to regex get skipping
                    if skipping ≠ plain, emit Print { value = "$pattern differs on $text" } to c
            assert matched > 1000
            """)
        .feed(input.toString(), "./program")
        .prints("");
  }

  private String pattern(int depth) {
    var pattern = new StringBuilder();
    for (int items = 1 + random.nextInt(4); items > 0; items--) {
      int kind = random.nextInt(10);
      if (kind == 0) {
        pattern.append(any(OTHERS));
      } else if (kind < 4 && depth > 0) {
        pattern.append(any(OPENINGS)).append(pattern(depth - 1)).append(')');
        pattern.append(random.nextBoolean() ? "" : any(COUNTS));
      } else {
        pattern.append(any(ATOMS)).append(any(COUNTS));
      }
    }
    return pattern.toString();
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
