package codelang.compiler.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Pushes from native modules: order, replies, overflow, threads and keep-alive. */
class PushTest {
  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(names = {"ADDRESS", "THREAD"})
  void aServingModuleHoldsTheProgramOpenUntilItsThreadsAreAnswered(Rig.Checks checks) {
    new Rig(directory, checks)
        .module("pusher")
        .run(
            """
            link "console" as term
            link "pusher.so" as pusher
            total = 0
            Tick { n } =>
                total += n
                if total = 4 * 500500, emit Print { value = "all" } to term
                return Tock { n = n }
            emit Start { count = 1000 } to pusher
            """)
        .prints("all\n");
  }

  @Test
  void pushesWaitForADrainPointAndAreAnswered() {
    Outcome outcome =
        new Rig(directory)
            .module("pusher")
            .run(
                """
                seen = []
                Hello {} => seen += 0
                link "pusher.so" as pusher
                assert seen = [0]
                Tick { n } =>
                    seen += n
                    return Tock { half = 1 / (n - 2) }
                Inside {} =>
                    loop x over [1, 2], emit Burst { count = 1 } to pusher
                    return Seen { value = seen }
                emit Inside {} to this get inside
                assert inside.value = [0] and seen = [0, 1, 1]

                seen = []
                loop i over [1, 2, 3]
                    emit Push { value = Tick { n = i } } to pusher
                    seen += 10 * i
                    if i = 1, continue
                    if i = 3, break
                assert seen = [10, 1, 20, 2, 30, 3]

                emit LastReply {} to pusher get answered
                assert answered = "{\\"_class\\":\\"Tock\\",\\"half\\":1}"
                emit Push { value = Tick { n = 2 } } to pusher
                emit LastReply {} to pusher get failed
                assert failed[0, 21) = "{\\"_class\\":\\"Exception\\""
                loop value over [5, Unknown {}]
                    loop once over [1], emit Push { value = value } to pusher
                    emit LastReply {} to pusher get nothing
                    assert nothing = "null"

                seen = []
                emit Replies {} to pusher get before
                emit Burst { count = 300 } to pusher
                emit Replies {} to pusher get after
                assert seen[0] = 45 and seen[255] = 300 and after - before = 256
                emit PushFlawed {} to pusher
                """)
            .succeeds();
    assertThat(outcome.err())
        .isEqualTo(
            "warning: 'pusher' had more than 256 pushes waiting, so the oldest were dropped\n"
                + "warning: unhandled Exception from 'pusher':"
                + " malformed value from native code: it has a NULL string\n");
  }

  @Test
  void runTimeLinksAreDrainedInOrderAndThenTopLevelOnesByAlias() {
    new Rig(directory)
        .module("pusher")
        .run(
            """
            link "pusher.so" as zeta
            link "pusher.so" as alpha
            seen = ""
            Note { text } =>
                seen += text
                if text = "z", emit Push { value = Note { text = "+" } } to alpha
            Fill {} =>
                link "pusher.so" as early
                link "pusher.so" as late
                link "pusher.so" as gone
                emit Push { value = Note { text = "z" } } to zeta
                emit Push { value = Note { text = "a" } } to alpha
                emit Push { value = Note { text = "2" } } to late
                emit Push { value = Note { text = "1" } } to early
                emit Push { value = Note { text = "!" } } to gone
                unlink gone
            emit Fill {} to this
            assert seen = "12az+"
            """)
        .prints("");
  }
}
