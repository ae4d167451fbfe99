package codelang.compiler.library;

import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every push of a bundled module reaches its handler, wherever that is and however many wait. */
final class DeliveryTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path directory) {
    workspace = new Workspace(directory).sanitized();
  }

  @Test
  void tenThousandDelaysFromOneHandlerAllArrive() {
    workspace
        .run(
            """
            link "timer" as t
            link "arrays" as arrays
            link "console" as c
            count = 0
            Ring { _delay_id as id } =>
                count += 1
                if id = 10000, emit Print { value = count } to c
            Flood =>
                emit Range { end = 10000 } to arrays get all
                loop _ over all.value, emit Delay { ms = 0, then = Ring } to t
            emit Flood to this
            """)
        .prints("10000\n");
  }

  @Test
  void aDelayThatHasFiredKeepsItsLinkUntilItIsDeliveredOrCancelled() {
    workspace
        .run(
            """
            link "console" as c
            t = null
            Ring { _delay_id as id } =>
                unlink t
                emit Print { value = "rang $id" } to c
            Leave { cancels } =>
                link "timer" as opened
                t = opened
                emit Delay { ms = 0, then = Ring } to t get { value as id }
                emit Sleep { ms = 50 } to t
                if cancels, emit Cancel { id = id } to t
                unlink t
            emit Leave { cancels = true } to this get left
            emit Leave { cancels = false } to this get refused
            assert left = null and refused ∈ Exception
            """)
        .prints("rang 1\n");
  }

  @Test
  void aSignalThatHasComeKeepsItsLinkUntilItIsDelivered() {
    workspace
        .run(
            """
            link "console" as c
            p = null
            Hung =>
                unlink p
                emit Print { value = "hung up" } to c
            Leave =>
                link "process" as opened
                p = opened
                emit OnSignal { name = "HUP", then = Hung } to p
                emit Run { command = "sh", args = ["-c", "kill -HUP \\$PPID; sleep 0.05"] } to p
                unlink p
            emit Leave to this get refused
            assert refused ∈ Exception
            """)
        .prints("hung up\n");
  }

  @Test
  void aLinkedFileGetsPushesBetweenItsStatements() {
    Libraries.needing(workspace, "http_client")
        .write(
            "inner.code",
            """
            link "http_client" as web
            link "console" as c
            told = false
            Exception => told = true
            emit Get to web
            emit Print { value = told } to c
            """)
        .run("link \"inner\"\n")
        .prints("true\n");
  }

  @ParameterizedTest
  @CsvSource({"shared, so", "static, a"})
  void aLibraryLinkedAtTopLevelGetsItsPushesThroughAnother(String target, String extension) {
    workspace
        .write(
            "bell.code",
            """
            link "timer" as t
            link "console" as c
            Ring { n } =>
                emit Print { value = "rang $n" } to c
                if n > 1, emit Delay { ms = 1, then = Ring { n = n - 1 } } to t
            Start => emit Delay { ms = 200, then = Ring { n = 2 } } to t
            """)
        .write("door.code", "link \"libbell." + extension + "\" as m\nStart => emit Start to m\n");
    workspace.code("build", "-t", target, "bell.code", "-o", "libbell." + extension).succeeds();
    workspace.code("build", "-t", "shared", "door.code", "-o", "libdoor.so").succeeds();
    for (String library : new String[] {"libbell." + extension, "libdoor.so"}) {
      workspace.run("link \"" + library + "\" as m\nemit Start to m\n").prints("rang 2\nrang 1\n");
    }
  }

  @Test
  void diagnosticsPastTheirLimitAreCounted() {
    Libraries.needing(workspace, "http_client")
        .run(
            """
            link "http_client" as web
            link "arrays" as arrays
            link "console" as c
            seen = 0
            last = ""
            Exception { message } =>
                seen += 1
                last = message
            Flood =>
                emit Range { end = 70000 } to arrays get all
                loop _ over all.value, emit Get to web get _
            emit Flood to this
            left_out = 70000 - (seen - 1)
            assert seen > 10000 and left_out > 0
            assert last = "$left_out diagnostics were left out while the program was busy"
            """)
        .prints("");
  }

  @Test
  void everySignalArrivesHoweverTheProgramWasStarted() {
    workspace.build(
        """
        link "process" as p
        link "timer" as t
        link "console" as c
        emit OnSignal { name = "HUP", then = "Reload" } to p
        emit Delay { ms = 300000, then = "Never" } to t get hold
        count = 0
        Reload =>
            count += 1
            if count = 3, emit Cancel { id = hold.value } to t
        | The system merges a signal with one that is still pending.
        script = "for _ in 1 2 3; do kill -HUP \\$PPID; while grep -q '^ShdPnd:.*[1-9a-f]' /proc/\\$PPID/status; do :; done; done; exit 7"
        Send =>
            emit Run { command = "sh", args = ["-c", script] } to p get { code }
            emit Print { value = code } to c
        emit Send to this
        """);
    workspace.exec("./program").prints("7\n");
    workspace.exec("env", "--ignore-signal=CHLD", "--block-signal=HUP", "./program").prints("7\n");
  }
}
