package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the modules do besides answering: output, pushes, signals and the exit status. */
final class EffectsTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path directory) {
    workspace = new Workspace(directory).sanitized();
  }

  @Test
  void outputKeepsItsOrderAcrossStreamsChildrenAndExit() {
    workspace.build(
        """
        link "console" as c
        link "process" as p
        loop v over [-0, 0.5, true, null, [4, 5], Tag { a = 1 }, "é"], emit Print { value = v } to c
        emit Write { value = "a" } to c
        emit PrintError { value = "b" } to c
        emit Write { value = "c" } to c
        emit Spawn { id = "d", command = "echo", args = ["d"] } to p
        emit Wait { id = "d" } to p
        Leave =>
            emit Write { value = "e" } to c
            emit Exit { code = 42 } to p
        emit Leave to this
        emit Write { value = "unreached" } to c
        """);
    assertThat(workspace.shell("./program 2>&1"))
        .isEqualTo(new Outcome(42, "0\n0.5\ntrue\nnull\n[2 items]\n{2 fields}\né\nab\ncd\ne", ""));
  }

  @Test
  void aPromptIsSeenBeforeInputIsAwaited() {
    workspace.build(
        """
        link "console" as c
        emit Print { value = "name?" } to c
        emit ReadLine to c get line
        emit PrintError { value = line.value } to c
        """);
    // The input is the program's own output, so without a flush it would wait for ever.
    workspace.shell("mkfifo loop && ./program 2>&1 <>loop >&0").prints("name?\n");
  }

  @Test
  void aFieldThatGivesWayToItsDefaultIsReportedOnce() {
    workspace.build(
        """
        link "process" as p
        emit Run { command = "cat", stdin = null, cwd = null } to p
        loop input over [{ a = 1 }, 2], emit Run { command = "cat", stdin = input } to p
        emit Run { command = "cat", cwd = 2024 } to p get { success }
        assert success
        """);
    assertThat(workspace.exec("./program").succeeds().err())
        .isEqualTo(
            """
            warning: process: Run: 'stdin' must be a string or bytes, but is an object; it takes \
            its default, and from now on without a warning
            warning: process: Run: 'cwd' must be a string, but is 2024; it takes its default, and \
            from now on without a warning
            """);
  }

  @Test
  void aSettingThatIsReadWithItsQuoteIsReported() {
    workspace
        .write("a.env", "export\tA='1'\nexport = 2\nexported=3\nKEY=\"one\ntwo\"\nB='x' # note\n")
        .build(
            """
            link "env" as env
            emit Config { file = "a.env" } to env
            loop want over [["A", "1"], ["export", "2"], ["exported", "3"], ["KEY", "\\"one"]]
                emit Require { name = want[0] } to env get { value }
                assert value = want[1]
            """);
    assertThat(workspace.exec("./program").succeeds().err().lines())
        .satisfiesExactly(
            first -> assertThat(first).startsWith("warning: line 4 of 'a.env' does not end with"),
            second ->
                assertThat(second).startsWith("warning: line 6 of 'a.env' does not end with"));
  }

  @Test
  void aFailedWriteIsAnException() {
    workspace.build(
        """
        link "console" as c
        link "process" as p
        loop
            emit Print { value = "line" } to c get printed
            if printed ∈ Exception, emit PrintError { value = printed.message } to c
            if printed ∈ Exception, emit Exit { code = 1 } to p
        """);
    workspace.shell("./program >/dev/full").failsWith("cannot write: No space left on device");
  }

  @Test
  void aWriteThatFailsHalfWayLeavesTheFileAsItWas() {
    workspace
        .write("data/notes", "old")
        .build(
            """
        link "fs" as fs
        link "strings" as strings
        link "console" as c
        emit Config { base_path = "data" } to fs
        emit Pad { value = "", width = 100000 } to strings get { value as content }
        loop class over ["WriteFile", "AppendFile"]
            emit { _class = class, path = "notes", content = content } to fs get refused
            emit Print { value = refused.message } to c
        """);
    workspace
        .shell("(ulimit -f 8; ./program) && ls -A data && cat data/notes")
        .prints(
            """
            WriteFile: cannot write 'notes': File too large
            AppendFile: cannot write 'notes': File too large
            notes
            old""");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 8})
  void aWriteThatFailsLeavesNoNewFileAndKeepsAnEmptyOne(int blocksAllowed) {
    workspace
        .write("data/empty", "")
        .build(
            """
            link "fs" as fs
            link "strings" as strings
            emit Config { base_path = "data" } to fs
            emit Pad { value = "", width = 100000 } to strings get { value as content }
            loop class over ["WriteFile", "AppendFile"]
                loop path over ["empty", "new", "logs/today/new"]
                    emit { _class = class, path = path, content = content } to fs get refused
                    assert refused.message = "$class: cannot write '$path': File too large"
            """);
    workspace
        .shell("(ulimit -f " + blocksAllowed + "; ./program) && ls -A data && wc -c <data/empty")
        .prints("empty\n0\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"address", "thread"})
  void delaysArriveOnceEachInOrderAndHoldTheProgramOpen(String sanitizer) {
    Libraries.under(sanitizer, workspace)
        .run(
            """
            link "timer" as t
            link "arrays" as arrays
            link "console" as c
            last = 0
            count = 0
            beats = 0
            Flood =>
                emit Range { end = 1500 } to arrays get ids
                loop _ over ids.value, emit Delay { ms = 0, then = Drop { _delay_id = 0 } } to t
                | The first 256 fill the queue, and the rest are still pending.
                loop id over ids.value[1000, length), emit Cancel { id = id + 1 } to t
            Drop { _delay_id as id } =>
                if id ≠ last + 1, emit Print { value = "$id after $last" } to c
                last = id
                count += 1
                if id = 1000, emit Delay { ms = 1, then = "Beat" } to t
            Beat =>
                beats += 1
                if beats < 200, emit Delay { ms = 0, then = "Beat" } to t
                if beats = 200, emit Race to this
            Race =>
                loop ms over [900, 600, 300], emit Delay { ms = ms, then = Lap { ms = ms } } to t
            Lap { ms } => emit Print { value = "$count $beats $ms" } to c
            emit Flood to this
            """)
        .prints("1000 200 300\n1000 200 600\n1000 200 900\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"address", "thread"})
  void aClaimedSignalIsPushedAndAnyOtherStillEndsTheProgram(String sanitizer) {
    Libraries.under(sanitizer, workspace)
        .build(
            """
            link "process" as p
            link "timer" as t
            link "env" as env
            link "console" as c
            emit OnSignal { name = "TERM", then = "Replaced" } to p
            emit OnSignal { name = "TERM", then = Stopping { why = "asked" } } to p
            emit Delay { ms = 300000, then = "Never" } to t get hold
            Stopping { why } =>
                emit Print { value = why } to c
                emit Cancel { id = hold.value } to t
            emit Args to env get { value as names }
            emit Spawn { id = "k", command = "sh", args = ["-c", "kill -\\$0 \\$PPID"] + names } to p
            """);
    workspace.exec("./program", "TERM").prints("asked\n");
    assertThat(workspace.exec("./program", "USR1").status()).isGreaterThan(128);
  }

  @Test
  void instancesLinkedAtRunTimeEndCleanly() {
    workspace
        .run(
            """
            link "console" as c
            Try =>
                link "timer" as t
                emit Delay { ms = 300000, then = "Never" } to t get { value as id }
                emit Unlink { address = t } to this get refused
                emit Print { value = refused.message } to c
                emit Cancel { id = id } to t
                | One that has fired is not dropped from the queue until it is cancelled.
                emit Delay { ms = 0, then = Never { text = "a" + id } } to t get { value as due }
                emit Sleep { ms = 20 } to t
                emit Unlink { address = t } to this get outcome
                assert outcome = refused
                emit Cancel { id = due } to t
                unlink t
                link "process" as p
                emit OnSignal { name = "HUP", then = Never { text = "b" + id } } to p
                unlink p
                emit Print { value = "done" } to c
            Unlink { address } => unlink address
            Never => emit Print { value = "delivered" } to c
            emit Try to this
            """)
        .prints("this module is still working — stop what it holds before unlinking it\ndone\n");
  }
}
