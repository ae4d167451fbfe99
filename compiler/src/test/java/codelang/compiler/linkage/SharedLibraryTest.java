package codelang.compiler.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Shared libraries, driven by the scenarios of {@code host.c}, which knows only the header. */
class SharedLibraryTest {
  private static final String ADD =
      """
      total = 0
      Add { n } =>
          total += n
          return Total { value = total }
      """;

  @TempDir Path directory;

  private static Outcome host(Rig rig, String scenario) {
    if (!Files.exists(rig.ws.path("host"))) {
      rig.cc("host.c -o host");
    }
    return rig.ws.exec("./host", scenario, "./lib.so");
  }

  @Test
  void exportsTheAbiAloneStartsLazilyAndReleasesEverything() {
    var rig =
        new Rig(directory)
            .library(
                "lib",
                ADD
                    + """
                    link "console" as term
                    emit Linked to core get linked
                    emit Print { value = "started $linked.value" } to term
                    Say {} => emit Print { value = "library" } to term
                    held ∈ Any = ["a$total", {}]
                    Swap { value } =>
                        old = held
                        held = value
                        return Old { value = old }
                    """);
    assertThat(rig.symbols("-D --defined-only", "lib.so"))
        .containsExactlyInAnyOrder(
            "code_release",
            "code_module_abi_version",
            "code_module_dispatch",
            "code_module_dispatch_json",
            "code_module_free",
            "code_module_release",
            "code_module_drain",
            "code_module_serving",
            "code_module_set_host",
            "code_module_set_host_v2");
    host(rig, "basics").prints("loaded\nstarted true\nhost\nlibrary\n");
    host(rig, "unused").prints("");
    host(rig, "stale").prints("");
    rig.ws
        .with("ASAN_OPTIONS", "detect_leaks=0")
        .exec("./host", "leak", "./lib.so")
        .failsWith("error: 1 heap block(s) leaked");
  }

  @Test
  void callsFromSeveralThreadsTakeTurns() {
    host(new Rig(directory, Rig.Checks.THREAD).library("lib", ADD), "threads").prints("");
  }

  @Test
  void aSmallThreadGetsAnExceptionRatherThanAnOverflow() {
    String ring =
        IntStream.range(0, 30)
            .mapToObj(
                i ->
                    """
                    DownTHIS { n } =>
                        emit DownNEXT { n = n + 1 } to this get r
                        if r ∈ Exception, return r
                        return Up { n = n, below = r }
                    """
                        .replace("THIS", Integer.toString(i))
                        .replace("NEXT", Integer.toString((i + 1) % 30)))
            .collect(Collectors.joining());
    host(new Rig(directory, Rig.Checks.NONE).library("lib", ring), "small_thread").prints("");
  }

  @Test
  void aFailedTopLevelIsReportedOnceAndAnswersEveryDispatch() {
    var rig = new Rig(directory).library("lib", ADD + "xs = [\"a$total\"]\nxs[0] = xs / total\n");
    Outcome outcome = host(rig, "failed_start").succeeds();
    assertThat(outcome.err()).startsWith("error: cannot apply '/'").contains("lib.code:6:");
    assertThat(outcome.out().strip())
        .isEqualTo(outcome.err().strip().replace("error: ", "did not start: "));

    rig.module("bare").library("lib", "link \"bare.so\" as bare\n").ws.shell("rm bare.so");
    assertThat(host(rig, "failed_start").succeeds().out())
        .startsWith("did not start: cannot load native module")
        .hasLineCount(1);
  }

  @Test
  void editionOneExportsAreItsVariables() {
    var rig =
        new Rig(directory)
            .library(
                "lib",
                """
                export let total = 1
                let hidden = "b"
                export let tags = ["a", hidden + total]
                Add { n } => { total += n }
                """);
    host(rig, "vars").prints("");
    rig.run("link \"lib.so\" as lib\nassert lib = { total = 1, tags = [\"a\", \"b1\"] }\n")
        .prints("");
  }

  @Test
  void underACHostItGetsOnlyWhatTheHostSupplies() {
    var rig =
        new Rig(directory)
            .module("bare")
            .library(
                "lib",
                ADD
                    + """
                    link "math" as math
                    link "bare.so" as bare
                    emit Count {} to bare get count
                    Use {} => return Used { value = count + bare.limit }
                    Open { path } =>
                        link path as m
                        return Opened {}
                    """);
    host(rig, "hosted").prints("bare.so\n./bare.so\nfs\nempty.so\ntimer\n");
    rig.ws.shell("unset CODE_CHECK_LEAKS; ./host released_inside ./lib.so").prints("bare.so\n");
  }

  @ParameterizedTest
  @EnumSource(names = {"ADDRESS", "THREAD"})
  void aPushWakesTheHostAndWaitsForItsDrain(Rig.Checks checks) {
    String source =
        ADD
            + "link \"timer\" as timer\nLater {} => emit Delay { ms = 1, then = Add { n = 7 } } to timer\n";
    host(new Rig(directory, checks).library("lib", source), "hosted_v2").prints("timer\n");
  }

  @Test
  void eachModuleCallsItsOwnRuntimeInAHostThatExportsTheSameNames() {
    new Rig(directory)
        .module("echo")
        .library("lib", "Wrap { value } => return Wrapped { value = value }\n")
        .cc("-rdynamic interposing_host.c -o host")
        .ws
        .exec("./host", "./echo.so", "./lib.so")
        .prints("");
  }

  @Test
  void theHostHelpersOpenStartDispatchAndReload() {
    Outcome outcome =
        new Rig(directory)
            .library("good", ADD)
            .library("broken", "assert false\n")
            .module("echo", "next", "")
            .cc("embedder.c \"$RUNTIME/host/host.c\" \"$RUNTIME/runtime.c\" -o embedder")
            .ws
            .exec("./embedder")
            .succeeds();
    assertThat(outcome.err()).startsWith("error: assertion failed");
  }
}
