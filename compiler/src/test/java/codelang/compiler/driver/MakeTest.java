package codelang.compiler.driver;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.EachCompiler;
import codelang.harness.Outcome;
import codelang.harness.Programs;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** code.mk and depfiles, under make itself. */
final class MakeTest {
  private static final String INCLUDE = "include $(shell code config --makefile)\n";

  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory);
  }

  @EachCompiler
  void aChangeRebuildsExactlyWhatDependsOnIt(String cc) {
    ws = ws.compiler(cc).copy("samples/make-project");
    assertThat(make()).containsExactlyInAnyOrder("invoice", "libprices.a", "libprices.so");
    ws.shell("./invoice && ./till && ./till-static")
        .prints("invoice: 12.50 EUR\ntill: 10\ntill: 10\n");
    ws.exec("make", "-q").succeeds();

    ws.write("money.h", "#define CURRENCY \"NOK\"\n");
    assertThat(make()).containsExactly("invoice");
    ws.write("rates.code", "Rate => return Rated { percent = 50 }\n");
    assertThat(make()).hasSize(3);
    ws.shell("./invoice && ./till && ./till-static")
        .prints("invoice: 15.00 NOK\ntill: 12\ntill: 12\n");
    ws.exec("make", "-q").succeeds();
  }

  @Test
  void parallelBuildsShareAColdCache() {
    var targets = new ArrayList<String>();
    for (String name : List.of("a", "b", "c", "d")) {
      ws.write(name + "/main.code", Programs.saying(name));
      targets.add(name + "/main");
    }
    ws.write(
        "Makefile",
        INCLUDE + "CFLAGS = -O0\nCODEFLAGS = --verbose\nall: " + String.join(" ", targets));
    Outcome outcome = ws.with("CODE_CACHE_DIR", "cache").exec("make", "-j16").succeeds();
    ws.shell(String.join(" && ", targets)).prints("a\nb\nc\nd\n");
    assertThat(outcome.err().lines().filter(line -> line.contains("core/core.c")))
        .singleElement()
        .asString()
        .contains(" -O0 ");
    ws.exec("make", "-q").succeeds();
  }

  @Test
  void aBuildThatChangesNothingStillSatisfiesMake() {
    ws.write("main.code", Programs.saying("a")).write("Makefile", INCLUDE + "main: other\n");
    ws.write("other", "");
    assertThat(make()).containsExactly("main");
    ws.shell("touch -d '1 minute ago' main main.code");
    ws.shell("make && touch -d '1 minute ago' main && make && make -q").succeeds();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "my lib#1$",
        "a:b%c",
        "x=y;z",
        "[*]?|",
        "~é\\ (1)",
        "a:b;c=d,(e)&[f]|\\g",
        "a\\;b",
        "*\\ \\#\\%\\:"
      })
  void aDepfileNamesAnyFile(String name) throws IOException {
    String linked = name + ".code";
    String quoted = name.replace("\\", "\\\\").replace("$", "\\$");
    ws.write(linked, "").write("main.code", "link \"" + quoted + "\"\n");
    ws.write("Makefile", "main:\n\t@echo stale\ninclude main.d\n");
    ws.code("build", "-o", "main", "--depfile", "main.d").prints("");
    ws.exec("make", "-s").prints("");
    Files.setLastModifiedTime(ws.path(linked), FileTime.from(Instant.now()));
    ws.shell("touch -d '1 minute ago' main main.code && make -s").prints("stale\n");
    Files.delete(ws.path(linked));
    ws.shell("touch main && make -s").prints("stale\n");
    ws.write("main.code", "").code("build", "-o", "main", "--depfile", "main.d").prints("");
    ws.exec("make", "-s").prints("");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a&", "define", "a:b;c=d,(e)&[f]|\\g"})
  void aDepfileNamesAnyEntryFile(String name) {
    assertThat(staleness(name)).containsExactly("", "stale\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\tb.code", "a\nb.code", "a(b)", "a\\", "a "})
  void anInputThatMakeCannotNameIsAlwaysNew(String name) {
    assertThat(staleness(name)).containsExactly("stale\n", "stale\n");
  }

  /** What make does after a build of this source, and then once that is deleted. */
  private List<String> staleness(String source) {
    ws.write(source, "").write("Makefile", "main:\n\t@echo stale\ninclude main.d\n");
    ws.code("build", source, "-o", "main", "--depfile", "main.d").prints("");
    String fresh = ws.exec("make", "-s").succeeds().out();
    ws.exec("rm", source).succeeds();
    return List.of(fresh, ws.exec("make", "-s").succeeds().out());
  }

  @ParameterizedTest
  @ValueSource(strings = {"a%[b]", "a\tb", "a(b)"})
  void anOutputThatMakeCannotNameGetsNoDepfile(String name) {
    ws.write("main.code", "")
        .code("build", "-o", name, "--depfile", "main.d")
        .failsWith("make cannot name '" + name + "'");
    assertThat(ws.path("main.d")).doesNotExist();
  }

  @Test
  void aDepfileForNinjaEscapesOnlyWhatNinjaUnescapes() {
    ws.write("a=%[1] #$.code", "link \"b\\\\c\"\n").write("b\\c.code", "");
    ws.code("build", "a=%[1] #$.code", "-o", "x=%[", "--ninja-depfile", "x.d").prints("");
    assertThat(ws.read("x.d"))
        .startsWith("x=%[: \\\n  a=%[1]\\ \\#$$.code \\\n  .code-input-that-cannot-be-named\n");
  }

  /** Returns the targets for which {@code code} ran. */
  private List<String> make() {
    String log = ws.exec("make", "-j2").succeeds().out();
    return Pattern.compile("--output='(.*?)'")
        .matcher(log)
        .results()
        .map(it -> it.group(1))
        .toList();
  }
}
