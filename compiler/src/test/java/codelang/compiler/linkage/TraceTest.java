package codelang.compiler.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the {@code Trace} handler is told. */
class TraceTest {
  /** Keeps each trace, and a line for it: the root's origin, then every step. */
  private static final String RECORDER =
      """
      traces = []
      lines = []
      Trace { root, started, ms, ok, steps, dropped } =>
          emit Unrecorded {} to this
          traces += { root = root, started = started, ms = ms, ok = ok, steps = steps, dropped = dropped }
          line = root.from
          loop step over steps, line += " $step.id<$step.parent:$step.target:$step.class:$step.ok"
          lines += line
          return Dropped {}
      Unrecorded {} => return Done {}
      """;

  @TempDir Path directory;

  @Test
  void anInteractionListsItsStepsInStartingOrder() {
    new Rig(directory)
        .ws
        .write("child.code", "Child {} => emit Fail {} to base get _\n")
        .runBothWays(
            RECORDER
                + """
                link "math" as m
                link "timer" as timer
                link "child"
                Fail {} => assert false
                Outer { n } =>
                    emit Child {} to this
                    emit Length { value = [] } to core
                    emit Abs { value = n } to m get r
                    emit Sleep { ms = 5 } to timer
                    return r
                emit Timestamp to core get { value as before }
                emit Outer { n = -1, extra = [2] } to this get answer
                emit Nobody {} to this
                emit Sqrt { value = -1 } to m get _
                assert answer.value = 1
                assert lines = [
                    "this 0<null:this:Outer:true 1<0:this:Child:true 2<1:base:Fail:false 3<0:module:m:Abs:true 4<0:module:timer:Sleep:true"
                    "this 0<null:this:Nobody:true"
                    "this 0<null:module:m:Sqrt:false"
                ]
                first = traces[0]
                particle = Outer { n = -1, extra = [2] }
                assert first.root = { from = "this", class = "Outer", particle = particle, program = null }
                assert first.ok and not traces[2].ok and first.dropped = 0
                assert first.started ≥ before * 1000 and first.started < (before + 600) * 1000
                assert first.ms = first.steps[0].ms and first.ms ≥ first.steps[4].ms
                assert first.steps[0].at = 0 and first.steps[4].ms ≥ 5
                keys = ""
                loop key, value over first.steps[1], keys += "$key "
                assert keys = "id parent target class at ms ok program "
                """)
        .prints("");
  }

  @Test
  void stepsPastFiveHundredAreCounted() {
    new Rig(directory)
        .run(
            RECORDER
                + """
                Leaf {} => return Done {}
                Branch {} => emit Leaf {} to this
                Root {} =>
                    n = 0
                    loop
                        emit Branch {} to this
                        n += 1
                        if n = 300, break
                emit Root {} to this
                emit Leaf {} to this
                assert traces[0].steps[499].class = "Branch" and traces[0].steps[500] = null
                assert traces[0].steps[499].ok and traces[0].dropped = 101 and traces[1].dropped = 0
                """)
        .prints("");
  }

  @Test
  void aPushThatHasAHandlerIsARoot() {
    new Rig(directory)
        .module("pusher")
        .run(
            RECORDER
                + """
                link "pusher.so" as source
                Tick {} => emit Inner {} to this
                Open {} =>
                    link "pusher.so" as opened
                    emit Burst { count = 1 } to opened
                emit Burst { count = 1 } to source
                emit Open {} to this
                assert lines = [
                    "this 0<null:module:source:Burst:true"
                    "source 0<null:this:Tick:true 1<0:this:Inner:true"
                    "this 0<null:this:Open:true 1<0:module:opened:Burst:true"
                    "opened 0<null:this:Tick:true 1<0:this:Inner:true"
                ]
                assert traces[1].root.particle = Tick { n = 1 }
                """)
        .prints("");
  }

  @Test
  void whatAHostDoesForItsGuestHangsUnderTheCallIntoIt() {
    new Rig(directory)
        .library(
            "guest",
            """
            link "fs" as files
            link "timer" as timer
            Trace {} => emit Traced {} to files
            Work {} =>
                emit Read {} to files
                emit Delay { ms = 0, then = "Later" } to timer
            Later {} => emit Read {} to files
            """)
        .run(
            RECORDER
                + """
                link "console" as term
                reads = 0
                Offer { name } =>
                    if name = "timer", return Own {}
                    return Offered {}
                Module { particle } =>
                    assert particle ∈ Read
                    emit Audit {} to this
                    reads += 1
                    if reads = 2, emit Print { value = "$lines" } to term
                if true
                    link "guest.so" as guest
                    emit Work {} to guest
                """)
        .prints("[\"this 0<null:module:guest:Work:true 1<0:this:Audit:true\"]\n");
  }

  @Test
  void aRootThatFailsIsTracedBeforeTheProgramEnds() {
    Outcome outcome =
        new Workspace(directory)
            .run(
                """
                link "console" as term
                Trace { ok } => emit Print { value = ok } to term
                stale = { _module = 3 }
                emit Any {} to stale
                """)
            .failsWith("error: this module has been unlinked");
    assertThat(outcome.out()).isEqualTo("false\n");
  }
}
