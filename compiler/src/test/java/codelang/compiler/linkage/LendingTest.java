package codelang.compiler.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Arrays that a library reads in its host's memory, sent by {@code lender.c}. */
class LendingTest {
  private static final String MALFORMED = "malformed value from native code: it has a NULL string";

  private static final String LIBRARY =
      """
      kept ∈ Any = null
      Sum { values } =>
          total = 0
          loop value over values, total += value
          return Is { value = total }
      Middle { values } => return Is { value = [values[20], values[length], values["a"]] }
      Relay { values } =>
          if values = null or values = [], return Is { value = 0 }
          emit Middle { values = values } to this get middle
          emit Middle { values = [1] } to this get other
          return Is { value = [middle.value, other.value] }
      Search { values } =>
          at = 0
          loop
              if values[at] ≠ at, return Is { value = at }
              at += 1
      First { values } => return Is { value = values[0] }
      Count { values } =>
          kept = values[0]
          return Is { value = kept }
      Echo { values } => return Is { value = values }
      Tail { values } => return Is { value = values[19, 22) }
      Change { values } =>
          values[0] = 7
          return Is { value = values[0] + values[1] }
      Same { values } => return Is { value = values = [0] + values[1, length) }
      """;

  private static Rig rig;

  @BeforeAll
  static void build(@TempDir Path directory) {
    rig =
        new Rig(directory)
            .library("lib", LIBRARY)
            .build("lib", LIBRARY, "-t", "shared", "--debug", "-o", "copying.so")
            .cc("lender.c -o lender");
  }

  private static List<String> answers(String library, String className) {
    return rig.ws.exec("./lender", "./" + library, className).succeeds().out().lines().toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Sum", "Middle", "Relay", "Search", "Count", "Echo", "Tail", "Change", "Same"})
  void answersAsALibraryThatCopies(String className) {
    assertThat(answers("lib.so", className))
        .isEqualTo(answers("copying.so", className))
        .hasSize(5)
        .endsWith(MALFORMED);
  }

  @Test
  void readsElementsOfEveryKind() {
    assertThat(answers("lib.so", "Sum")).startsWith("760.5");
    assertThat(answers("lib.so", "Middle"))
        .startsWith(
            "[0.5,null,null]", "[\"text\",null,null]", "[{\"_class\":\"Part\",\"n\":1},null,null]");
  }

  @Test
  void neverLooksAtAnElementThatIsNotRead() {
    assertThat(answers("lib.so", "First")).containsOnly("0").hasSize(5);
  }
}
