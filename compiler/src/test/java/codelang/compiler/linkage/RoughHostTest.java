package codelang.compiler.linkage;

import static codelang.compiler.linkage.Rig.BESIDE;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A library in a host that forks, cancels threads and leaves SIGPIPE at its default. */
class RoughHostTest {
  private static final String LIBRARY =
      """
      link "console" as term
      link "math" as math
      link "process" as process
      link "timer" as timer
      link "uuid" as uuid
      fired = 0
      Late =>
          emit Delay { ms = 600000, then = "Fire" } to timer get r
          return r
      Soon =>
          emit Delay { ms = 1, then = "Fire" } to timer get r
          return r
      Fire => fired += 1
      Fired => return Count { value = fired }
      Draw =>
          emit Random to math get number
          emit V7 to uuid get id
          return Drawn { number = number.value, id = id.value[19, 36) }
      Trap =>
          emit OnSignal { name = "TERM", then = "Fire" } to process
          return Done
      Read =>
          emit Print { value = "reading" } to term
          emit ReadLine to term get line
          return line
      Shout =>
          emit Print { value = "out" } to term
          emit PrintError { value = "error" } to term
          return Done
      """;

  private static Workspace ws;

  @BeforeAll
  static void build(@TempDir Path directory) {
    ws =
        new Rig(directory, Rig.Checks.NONE)
            .library("lib", LIBRARY)
            .cc("rough_host.c ./lib.so -pthread " + BESIDE + " -o host")
            .ws;
  }

  @Test
  void aChildHasItsOwnDelaysAndNoneOfItsParents() {
    ws.exec("./host", "delays").prints("");
  }

  @Test
  void childrenRepeatNoRandomNumberOrId() {
    List<String> fields =
        ws.exec("./host", "random").succeeds().out().lines().flatMap(this::drawn).toList();
    assertThat(fields).hasSize(8).doesNotHaveDuplicates();
  }

  private Stream<String> drawn(String answer) {
    return Stream.of(answer.split(",", -1)).skip(1);
  }

  @Test
  void aChildDoesNotKeepASignalThatNoThreadWouldPush() {
    ws.exec("./host", "signal").prints("");
  }

  @Test
  void aForkDuringAnotherThreadsCallIsRefusedInTheChildAlone() {
    ws.exec("./host", "busy").prints("");
  }

  @Test
  void aThreadIsCancelledOnlyAfterItsCall() {
    ws.exec("./host", "cancel").prints("");
  }

  @Test
  void writingToAClosedPipeDoesNotEndTheHost() {
    ws.exec("./host", "pipe").prints("");
  }
}
