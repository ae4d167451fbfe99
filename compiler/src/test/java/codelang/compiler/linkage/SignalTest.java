package codelang.compiler.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How an executable takes signals. */
class SignalTest {
  @TempDir Path directory;

  private Workspace build(String statements) {
    return new Rig(directory, Rig.Checks.NONE)
        .ws.build("link \"console\" as term\nlink \"signals.c\" as signals\n" + statements);
  }

  @Test
  void aProgramEndsWhenItsReaderHasGone() {
    build("loop, emit Print { value = \"y\" } to term\n")
        .shell("./program | head -1")
        .prints("y\n");
  }

  @Test
  void aModuleThatWritesToAClosedSocketGetsAnError() {
    build("emit WriteToClosed {} to signals get broken\nassert broken\n")
        .exec("./program")
        .prints("");
  }

  @Test
  void whatWasPrintedSurvivesASignal() {
    Workspace ws =
        build(
            """
            emit TerminateSoon {} to signals
            emit Print { value = "kept" } to term
            n = 0
            loop, n += 1
            """);
    assertThat(ws.exec("./program")).isEqualTo(new Outcome(128 + 15, "kept\n", ""));
  }

  @Test
  void aSignalThatTheParentIgnoredStaysIgnored() {
    build("emit HangUp {} to signals\nemit Print { value = \"alive\" } to term\n")
        .shell("trap '' HUP; ./program")
        .prints("alive\n");
  }
}
