package codelang.compiler.linkage;

import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code link} and {@code unlink} inside bodies. */
class RunTimeLinkTest {
  @TempDir Path directory;

  @Test
  void addressesCountSuccessfulLinksAndMisuseIsAFailure() {
    new Rig(directory)
        .module("bare")
        .module("pusher")
        .run(
            """
            Open { path } =>
                link path as m
                return Opened { m = m }
            Send { m, particle } =>
                emit particle to m get answer
                return Sent { answer = answer }
            Close { m } => unlink m
            emit Open { path = "bare.so" } to this get { m as first }
            emit Open { path = 1 } to this get number
            assert number.message = "'link' needs a path"
            emit Open { path = "x.a" } to this get archive
            assert archive.message = "'link x.a' inside a handler can only open a module ('.so')"
            emit Open { path = "pusher.so" } to this get { m as second }
            assert [first, second] = [{ _module = 0 }, { _module = 1 }]

            expected = "expected a module address (from a 'link' inside a handler), found"
            emit Close { m = "x" } to this get text
            assert text.message = "$expected a string"
            loop odd over [{}, { _module = -1 }, { _module = 0.5 }, { _module = "0" }]
                emit Send { m = odd, particle = Count {} } to this get r
                assert r.message = "$expected an ordinary object"

            emit Hold { count = 1 } to second
            emit Close { m = second } to this get busy
            assert busy.message = "this module is still working — stop what it holds before unlinking it"
            emit Hold { count = 0 } to second
            unlink second
            emit Close { m = second } to this get twice
            assert twice.message = "this module has been unlinked"
            emit Open { path = "no/such/arrays.so" } to this get { m as third }
            assert third._module = 2
            emit Range { end = 2 } to third get range
            assert range.value = [0, 1]
            """)
        .prints("");
  }

  @Test
  void aModuleThatOnlyMightBeLinkedIsLeftOutIfItsPackageIsMissing() {
    Workspace ws = new Workspace(directory).with("PKG_CONFIG", "false");
    ws.run("dir = \".\"\nif true, link \"$dir/regex.so\" as m\n")
        .failsWith("error: module 'regex' was not built in: install libpcre2-dev and rebuild");
    ws.write("main.code", "if true, link \"regex.so\" as m\n")
        .code("build")
        .failsWith("main.code:1:", "libpcre2-dev");
  }

  @Test
  void aFailedLinkOutsideAHandlerIsFatal() {
    new Workspace(directory)
        .run("if true, link \"absent.so\" as m\n")
        .failsWith("error: cannot load native module './absent.so'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-Wl,-z,nodelete"})
  void aRebuiltFileIsNewCodeWithFreshState(String flags) {
    new Rig(directory)
        .module("bare", "m", flags)
        .module("bare", "v2", flags + " -DSTEP=2")
        .module("bare", "v3", flags + " -DSTEP=3")
        .module("bare", "v4", flags + " -DSTEP=4")
        .run(
            """
            link "probe.c" as probe
            emit Usage {} to probe get before
            loop step over [1, 2, 3, 4]
                loop again over [1, 2]
                    link "m.so" as m
                    emit Count {} to m get n
                    assert n = step
                    unlink m
                next = step + 1
                emit Replace { from = "v" + next + ".so", path = "m.so" } to probe
            emit Usage {} to probe get after
            assert after.descriptors = before.descriptors
            """)
        .prints("");
  }

  /** The guest's own link is unloaded with it, and its thread still has the guest's `emit`. */
  @ParameterizedTest
  @EnumSource(names = {"ADDRESS", "THREAD"})
  void aThreadThatOutlivesItsModuleTouchesNothingThatIsGone(Rig.Checks checks) {
    new Rig(directory, checks)
        .module("careless")
        .library("guest", "link \"careless.so\" as careless\nemit Start {} to careless\n")
        .run(
            """
            link "timer" as timer
            loop path over ["careless.so", "careless.so", "guest.so"]
                link path as m
                emit Start {} to m get starts
                assert starts = 1 or path = "guest.so"
                unlink m
            emit Sleep { ms = 100 } to timer
            """)
        .prints("");
  }

  @Test
  void aModulesLeakIsFoundAtUnlink() {
    new Rig(directory, Rig.Checks.NONE)
        .module("echo")
        .run(
            """
            loop particle over [Wrap { value = ["x"] }, Leak {}]
                link "echo.so" as echo
                emit particle to echo
                unlink echo
            assert false
            """)
        .failsWith("error: 1 heap block(s) leaked");
  }

  @Test
  void tenThousandCyclesLeaveMemoryAndDescriptorsFlat() {
    new Rig(directory, Rig.Checks.NONE)
        .library(
            "guest",
            """
            held = "0123456789abcdef"
            loop i over [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16], held += held
            Size {} =>
                emit Length { value = held } to core get size
                return size
            """)
        .run(
            """
            link "probe.c" as probe
            early = null
            n = 0
            loop
                link "guest.so" as guest
                emit Size {} to guest get size
                assert size.value = 1048576
                unlink guest
                n += 1
                if n = 100
                    emit Usage {} to probe get usage
                    early = usage
                if n = 10000, break
            emit Usage {} to probe get late
            assert late.descriptors = early.descriptors
            assert late.kilobytes < early.kilobytes + 256
            """)
        .prints("");
  }
}
