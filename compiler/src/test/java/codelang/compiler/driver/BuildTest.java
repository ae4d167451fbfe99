package codelang.compiler.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.EachCompiler;
import codelang.harness.Outcome;
import codelang.harness.Programs;
import codelang.harness.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code code build} writes, where, and with which tools. */
final class BuildTest {
  private static final String HELLO = Programs.saying("hello");

  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory);
  }

  @Test
  void passesCanBePrintedSkippedAndTimed() {
    ws.write("main.code", HELLO);
    assertThat(ws.code("build", "--print-after=ssa,inline").succeeds().err())
        .contains("| after ssa\n", "| after inline\n");
    assertThat(ws.code("build", "--timings", "--skip-pass", "inline").succeeds().err())
        .containsPattern("translate .* ms\n  ssa ")
        .doesNotContain("inline");
    ws.code("build", "--skip-pass=ssa").failsWith("'ssa' cannot be skipped");
    ws.code("build", "--print-after=nothing").failsWith("unknown pass 'nothing'", "inline");
  }

  @ParameterizedTest
  @CsvSource({
    "tools/sum.code, exe, tools/build/sum",
    "shop, shared, shop/build/libshop.so",
    "shop/., static, shop/build/libshop.a",
    "shop/main.code, exe, shop/build/main",
    "shop/, c, shop/build/shop-c"
  })
  void theDefaultOutputIsAloneInBuild(String path, String target, String output) {
    ws.write("tools/sum.code", HELLO).write("shop/main.code", HELLO).in("tmp");
    ws.with("TMPDIR", "tmp").code("build", "-t", target, path).prints("");
    assertThat(ws.path(output).getParent().toFile().list())
        .containsExactly(ws.path(output).getFileName().toString());
    assertThat(ws.path("tmp")).isEmptyDirectory();
  }

  @EachCompiler
  void awkwardPathsBuild(String cc) {
    Workspace inside = ws.compiler(cc).in("my app/$v 'x' \"é\\");
    inside.in("a b");
    for (String name : List.of("-x", "@x")) {
      inside.write(name + ".code", HELLO);
      inside
          .with("TMPDIR", "a b")
          .code("build", "-g", "--output=" + name, "--", name + ".code")
          .prints("");
      inside.exec("./" + name).prints("hello\n");
    }
  }

  @Test
  void theCompilerMayBeSeveralWordsOrARelativePath() {
    ws.write("wrap", "#!/bin/sh\necho >>" + ws.path("calls") + "\nexec \"$@\"\n");
    ws.shell("chmod +x wrap && mkdir include && echo >include/forced.h");
    ws.with("CC", "./wrap cc -pipe")
        .with("CFLAGS", "-O0 -Wall -Wpedantic -Werror -std=c99 -Iinclude -include forced.h")
        .run(HELLO)
        .prints("hello\n");
    assertThat(ws.read("calls")).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource({"CC, exe", "AR, static", "OBJCOPY, static"})
  void aMissingToolIsOneLine(String tool, String target) {
    Outcome outcome =
        ws.write("main.code", HELLO).with(tool, "missing").code("build", "-t", target);
    assertThat(outcome.failsWith("'missing'", "install", tool).err()).hasLineCount(1);
  }

  @EachCompiler
  void aRunningProgramSurvivesItsRebuild(String cc) throws Exception {
    Process old = ws.compiler(cc).build(Programs.WAITS).start("./program");
    try (var lines = old.inputReader(UTF_8)) {
      assertThat(lines.readLine()).isEqualTo("ready");
      ws.compiler(cc).run(HELLO).prints("hello\n");
      old.getOutputStream().close();
      assertThat(lines.readLine()).isEqualTo("done");
    } finally {
      old.destroy();
    }
  }

  @Test
  void aFailedBuildKeepsTheOldOutput() {
    ws.build(HELLO).write("main.code", Programs.saying("new"));
    ws.with("LDFLAGS", "-lno-such-library")
        .code("build", "-o", "program")
        .failsWith("no-such-library");
    ws.write("main.code", "x = \n").code("build", "-o", "program").failsWith("main.code:1:");
    ws.exec("./program").prints("hello\n");
  }

  @Test
  void anOutputNeverReplacesASourceOrADirectory() {
    ws.write("main.code", HELLO).write("notes/Makefile", "mine");
    ws.code("build", "-o", "./main.code").failsWith("the build reads that file");
    ws.code("build", "--depfile", "main.code").failsWith("the build reads that file");
    ws.write("other.code", "").code("build", "-o", "other.code").failsWith("it is a source file");
    ws.code("build", "--depfile", "other.code").failsWith("it is a source file");
    ws.code("build", "-o", "new/").failsWith("not the directory 'new/'");
    ws.code("build", "-o", "notes").failsWith("it is a directory");
    ws.code("build", "-o", "main.code/x").failsWith("cannot write 'main.code/x'");
    ws.code("build", "-t", "c", "-o", "notes").failsWith("did not make it");
    assertThat(ws.read("main.code") + ws.read("notes/Makefile")).isEqualTo(HELLO + "mine");
  }

  @Test
  void twoOutputsMayNotBeOneFileHoweverItIsSpelled() {
    ws.write("main.code", HELLO).shell("mkdir real && ln -s real also").succeeds();
    ws.code("build", "-o", "x", "--depfile", "./x").failsWith("two outputs");
    ws.code("build", "-t", "shared", "-o", "real/x", "--header", "also/x").failsWith("two outputs");
    assertThat(List.of(ws.path("x"), ws.path("real/x"))).noneMatch(Files::exists);
  }

  @Test
  void aPipeIsWrittenToAndNotReplaced() throws Exception {
    ws.write("main.code", HELLO).exec("mkfifo", "pipe").succeeds();
    Process reader = ws.start("cp", "pipe", "rule");
    try {
      ws.code("build", "-o", "x", "--depfile", "pipe").prints("");
      ws.exec("test", "-p", "pipe").succeeds();
      assertThat(reader.waitFor()).isZero();
    } finally {
      reader.destroy();
    }
    assertThat(ws.read("rule")).startsWith("x:").contains("main.code");
  }

  @Test
  void strictPrintsTheFindingsAndWritesNothing() {
    ws.write("main.code", "n = 1\nn = \"one\"\n");
    Outcome outcome = ws.code("build", "--strict").failsWith("\"code\": \"type-change\"");
    assertThat(outcome.out()).isEmpty();
    assertThat(ws.path("build")).doesNotExist();
    ws.code("build").prints("");
  }

  @Test
  void emitBuildsNothingAndNeedsNoCompiler() {
    Workspace bare = ws.write("main.code", HELLO).with("CC", "missing");
    assertThat(bare.code("build", "--emit", "c").succeeds().out()).contains("#include");
    assertThat(bare.code("build", "--emit", "ir").succeeds().out()).contains("hello");
    assertThat(ws.path("build")).doesNotExist();
  }

  @Test
  void emitWritesToTheOutputWhatItWouldPrint() {
    String printed = ws.write("main.code", HELLO).code("build", "--emit", "c").succeeds().out();
    ws.code("build", "--emit", "c", "-o", "out/all.c", "--depfile", "all.d").prints("");
    assertThat(ws.read("out/all.c")).isEqualTo(printed);
    assertThat(ws.read("all.d")).startsWith("out/all.c:").contains("main.code");
    ws.code("build", "--emit", "ir", "-o", "main.code").failsWith("the build reads that file");
  }

  @Test
  void verboseAndTimingsReportOnStandardError() {
    Outcome outcome =
        ws.write("main.code", HELLO).code("build", "--verbose", "--timings").succeeds();
    assertThat(outcome.err()).contains("--gc-sections").containsPattern("link +[0-9.]+ ms");
    assertThat(outcome.out()).isEmpty();
  }

  @EachCompiler
  void debugInformationPointsAtTheSource(String cc) {
    ws.compiler(cc).needs("gdb").build(HELLO + Programs.print("\"again\""), "--debug");
    Outcome session = ws.exec("gdb", "-batch", "-nx", "-ex", "list main.code:3,3", "./program");
    assertThat(session.out()).contains("emit Print { value = \"again\" } to term");
  }

  @Test
  void ccacheAnswersWhatOurOwnCacheDoesNot() {
    Workspace cached =
        ws.needs("ccache")
            .with("CC", "ccache cc")
            .with("CFLAGS", "-O0")
            .with("CCACHE_DIR", ws.path("ccache").toString())
            .with("CODE_CACHE", "0");
    cached.run(HELLO).prints("hello\n");
    cached.exec("ccache", "--zero-stats").succeeds();
    cached.run(HELLO).prints("hello\n");
    assertThat(cached.exec("ccache", "--print-stats").out())
        .contains("\ncache_miss\t0\n")
        .containsPattern("(direct|preprocessed)_cache_hit\t[1-9]");
  }

  @Test
  void onlyWhatChangedIsCompiledAgain() {
    ws.copy("samples/make-project");
    assertThat(compilations()).isNotEmpty();
    assertThat(compilations()).isEmpty();
    ws.write("money.h", "#define CURRENCY \"NOK\"\n");
    assertThat(compilations()).singleElement().asString().endsWith("money.c");
    ws.exec("build/invoice").prints("invoice: 12.50 NOK\n");
  }

  private List<String> compilations() {
    String log = ws.code("build", "invoice.code", "--verbose").succeeds().err();
    return log.lines().filter(line -> line.contains(" -c ")).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {".PHONY", "back\\", "blank ", "clean"})
  void targetCAddsASuffixToANameThatMakeWouldMisread(String name) {
    ws.write(name + ".code", HELLO)
        .code("build", name + ".code", "-t", "c", "-o", "out")
        .prints("");
    ws.with("CFLAGS", "-O0").shell("make -s -C out && make -q -C out").succeeds();
    ws.exec("out/" + name + ".out").prints("hello\n");
  }

  @Test
  void targetCRefusesANameThatMakeCannotWrite() {
    ws.write("a\tb.code", HELLO)
        .code("build", "a\tb.code", "-t", "c", "-o", "out")
        .failsWith("in a rule — rename the program");
    assertThat(ws.path("out")).doesNotExist();
  }

  @EachCompiler
  void targetCBuildsElsewhereWithMakeAlone(String cc) {
    ws.copy("samples/make-project");
    ws.code("build", "invoice.code", "-t", "c", "-o", "out").prints("");
    ws.code("build", "invoice.code", "-t", "c", "-o", "out").prints("");
    Workspace bare = ws.compiler(cc).with("CFLAGS", "-O0").with("PATH", System.getenv("PATH"));
    bare.shell("rm *.code money.* && mv out 'far away' && make -s -C 'far away'").succeeds();
    bare.exec("far away/invoice").prints("invoice: 12.50 EUR\n");
    bare.shell("make -s -C 'far away' shared && make -q -C 'far away' exe shared").succeeds();
    String host = "link \"far away/libinvoice.so\" as lib\nemit Rate to lib get r\n";
    ws.run(Programs.CONSOLE + host + Programs.print("r.percent"))
        .prints("invoice: 12.50 EUR\n25\n");
  }
}
