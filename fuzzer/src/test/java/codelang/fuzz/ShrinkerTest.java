package codelang.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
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

  @Test
  void cutsDownEveryFileOfABundle(@TempDir Path directory) {
    var reference = new Reference(new Workspace(directory));
    String large =
        """
        link "library" as library
        --- shared.code
        link "console" as term
        link "old"
        --- old.code
        let unused = 1
        Say { n } => {
            if (n > 0) {
                emit Print { value = (n + 0) * 7 } to term
            }
            loop get i = 0 {
                break
            }
        }
        --- main.code
        emit Say { n = 2 * 3 + 0 } to library
        """;

    String small =
        Shrinker.shrink(
            large, reference, source -> reference.load(source).run(0).output().equals("42\n"));

    assertThat(small)
        .isEqualTo(
            """
            link "library" as library
            --- shared.code
            link "console" as term
            link "old"
            --- old.code
            Say { n } => {
                emit Print { value = (n) * 7 } to term
            }
            --- main.code
            emit Say { n = 2 * 3 } to library
            """);
  }
}
