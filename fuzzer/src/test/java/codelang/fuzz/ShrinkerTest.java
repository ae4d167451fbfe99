package codelang.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.testing.Workspace;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ShrinkerTest {
  @Test
  void keepsOnlyWhatThePropertyNeeds(@TempDir Path directory) {
    var reference = new Reference(new Workspace(directory));
    String needle =
        """
        xs = [3, 4, 5]
        total = 0
        loop x over xs
            total += x
            if x > 3
                zero = (x - x) * (total - 100) * (2 + 3)
                emit Print { value = "needle $zero" } to term
        """;
    String haystack =
        Batch.generate(new Dice(1), Setting.PLAIN, 10, reference).source() + "\n" + needle;
    Predicate<String> printsIt =
        source -> reference.load(source).run(0).output().contains("needle -0");

    String small = Shrinker.shrink(haystack, reference, printsIt);

    assertThat(small)
        .isEqualTo(
            """
        link "console" as term
        xs = [3, 4, 5]
        total = 0
        loop x over xs
            zero = (x - x) * (total - 100)
            emit Print { value = "needle $zero" } to term
        """);
  }
}
