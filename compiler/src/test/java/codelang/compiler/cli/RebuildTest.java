package codelang.compiler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Checkout;
import codelang.harness.Outcome;
import codelang.harness.Programs;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher starts no JVM while nothing has changed, and notices every kind of change. */
final class RebuildTest {
  private static final int JVM_STARTED = 99;
  private static final String MAIN =
      Programs.CONSOLE + "link \"word\"\nemit Word to this get w\n" + Programs.print("w.text");

  private Workspace ws;
  private String launcher = "code";

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory).with("CODE_MODULE_PATH", "far");
    ws.write("main.code", MAIN).write("far/word.code", word("one"));
    ws.write("no-jdk/bin/java", "#!/bin/sh\nexit " + JVM_STARTED + "\n");
    ws.shell("chmod +x no-jdk/bin/java");
  }

  private static String word(String text) {
    return "Word => return Said { text = \"" + text + "\" }\n";
  }

  private Outcome withoutJvm(String... command) {
    return ws.with("JAVA_HOME", "no-jdk").exec(command);
  }

  /** Asserts that a run needs the JVM, prints this, and can then be repeated without it. */
  private void rebuilds(String expected) {
    assertThat(withoutJvm(launcher, "run").status()).isEqualTo(JVM_STARTED);
    ws.exec(launcher, "run").prints(expected + "\n");
    withoutJvm(launcher, "run").prints(expected + "\n");
  }

  @Test
  void aSourceEvenWithItsSizeAndTimeKept() throws IOException {
    rebuilds("one");
    FileTime time = Files.getLastModifiedTime(ws.path("far/word.code"));
    Files.setLastModifiedTime(ws.write("far/word.code", word("two")).path("far/word.code"), time);
    rebuilds("two");
  }

  @Test
  void aNewFileThatWinsTheSearch() {
    rebuilds("one");
    ws.write(".code/modules/word.code", word("project"));
    rebuilds("project");
    ws.write("word.code", word("near"));
    rebuilds("near");
    ws.shell("rm word.code");
    rebuilds("project");
  }

  @Test
  void aModuleItsHeaderOrALibrary() {
    ws.write(
        "main.code",
        Programs.CONSOLE + "link \"m.c\" as m\nemit Ask to m get n\n" + Programs.print("n"));
    String module =
        """
        #include "code_module.h"
        #include "m.h"
        int extra(void);
        static void ask(CodeValue *out, const CodeValue *particle) { code_number(out, N + extra()); }
        CODE_MODULE({"Ask", ask})
        """;
    String library = "cc -c -fPIC extra.c && ar rcs libextra.a extra.o";
    ws.write("m.c", module).write("m.h", "#define N 1\n");
    ws.write("extra.c", "int extra(void) { return 10; }\n").shell(library).succeeds();
    ws = ws.with("LDFLAGS", "-L. -lextra");
    rebuilds("11");
    ws.write("m.h", "#define N 2\n");
    rebuilds("12");
    ws.write("m.c", module.replace("N +", "-N +"));
    rebuilds("8");
    ws.write("extra.c", "int extra(void) { return 20; }\n").shell(library).succeeds();
    rebuilds("18");
  }

  /** A program that prints what a C module makes of this expression. */
  private void askModule(String heading, String expression) {
    ws.write(
        "main.code",
        Programs.CONSOLE + "link \"m.c\" as m\nemit Ask to m get n\n" + Programs.print("n"));
    ws.write(
        "m.c",
        heading
            + """

            #include "code_module.h"
            static void ask(CodeValue *out, const CodeValue *particle) { code_number(out, %s); }
            CODE_MODULE({"Ask", ask})
            """
                .formatted(expression));
  }

  private void archive(String directory, int value, String mode) {
    ws.in(directory)
        .write("extra.c", "int extra(void) { return " + value + "; }\n")
        .shell(
            "cc -c -fPIC extra.c && { [ -e libextra.a ] || ar " + mode + " libextra.a extra.o; }")
        .succeeds();
  }

  @Test
  void aNewHeaderThatWinsTheSearchOrWasOptional() {
    askModule(
        """
        // cflags: -Ifirst -Isecond
        #include "deep/v.h"
        #if __has_include(<more.h>)
        #include <more.h>
        #else
        #define MORE 0
        #endif""",
        "V + MORE");
    ws.write("second/deep/v.h", "#define V 1\n");
    rebuilds("1");
    ws.write("first/deep/v.h", "#define V 2\n");
    rebuilds("2");
    ws.write("deep/v.h", "#define V 3\n");
    rebuilds("3");
    ws.write("second/more.h", "#define MORE 10\n");
    rebuilds("13");
  }

  @Test
  void aLibraryThatOnlyTheLinkerCanFind() {
    askModule("// ldflags: -lextra\nint extra(void);", "extra()");
    ws = ws.with("LIBRARY_PATH", "near:far away");
    archive("far away", 1, "rcs");
    rebuilds("1");
    archive("near", 2, "rcsT");
    rebuilds("2");
    // The archive is thin, so only its member changes.
    archive("near", 3, "rcsT");
    rebuilds("3");
    ws = ws.with("LIBRARY_PATH", "far away");
    rebuilds("1");
    ws.code("build", "--depfile", "rule").prints("");
    assertThat(ws.read("rule")).contains("far\\ away/libextra.a");
  }

  @Test
  void aHeaderOfTheRuntimeOrAPartOfTheCompiler() {
    ws =
        ws.needs("gcc")
            .with("CC", "gcc")
            .with("CODE_CACHE_DIR", "cache")
            .with("CFLAGS", "-O0 -MMD -MP -Bparts")
            .with("CPATH", ws.path("include").toString());
    ws.write("include/stdbool.h", "#include_next <stdbool.h>\n");
    rebuilds("one");
    ws.write("include/stdint.h", "#error shadowed\n").launch("run").failsWith("shadowed");
    ws.shell("rm include/stdint.h && mkdir parts && ln -s /bin/false parts/as").succeeds();
    ws.launch("run").failsWith("'gcc' failed");
    ws.shell("rm parts/as && echo '#error edited' >>include/stdbool.h").succeeds();
    ws.launch("run").failsWith("edited");
  }

  @Test
  void aVariableThatTheLinkerObeys() {
    ws.launch("build", "-o", "out").prints("");
    ws.with("LD_RUN_PATH", "/opt/marked").launch("build", "-o", "out").prints("");
    assertThat(ws.exec("strings", "out").out()).contains("/opt/marked");
  }

  @Test
  void aCacheThatAnyoneCanWriteToIsNotBelieved() {
    ws = ws.with("CODE_CACHE_DIR", "cache").with("CFLAGS", "-O0");
    rebuilds("one");
    for (String directory : List.of("cache", "cache/requests", "cache/requests/*")) {
      ws.shell("chmod o+w " + directory).succeeds();
      assertThat(withoutJvm("code", "run").status()).isEqualTo(JVM_STARTED);
      ws.shell("chmod o-w " + directory).succeeds();
    }
  }

  @Test
  void aPackagesDescriptionOrOneThatItRequires() {
    ws = ws.needs("pkg-config").with("PKG_CONFIG_PATH", "first:second");
    askModule("// pkgconfig: outer", "N");
    String heading = "Name: n\nDescription: d\nVersion: 1\n";
    ws.write("first/outer.pc", heading + "Requires: inner\n");
    ws.write("second/inner.pc", heading + "Cflags: -DN=1\n");
    rebuilds("1");
    ws.write("second/inner.pc", heading + "Cflags: -DN=2\n");
    rebuilds("2");
    ws.write("first/inner.pc", heading + "Cflags: -DN=3\n");
    rebuilds("3");
    ws.write("café/n.h", "#define N 4\n");
    ws.write("first/inner.pc", heading + "Cflags: -include " + ws.path("café/n.h") + "\n");
    rebuilds("4");
  }

  /** A made-up compiler leaves a mark in each object, so a stale one would show. */
  @Test
  void aFlagOrTheCompiler() {
    ws =
        ws.with("CODE_CACHE_DIR", "cache")
            .with("CC", "./cc")
            .with("CFLAGS", "-O0 -frecord-gcc-switches");
    ws.needs("gcc").write("main.code", "").write("cc", "#!/bin/sh\nexec gcc -fno-ident \"$@\"\n");
    ws.shell("chmod +x cc");
    assertThat(switchesAfterRebuild()).isNotEmpty().allMatch(it -> it.contains("-fno-ident"));
    ws.write("cc", "#!/bin/sh\nexec gcc -fno-plt \"$@\"\n");
    assertThat(switchesAfterRebuild()).isNotEmpty().allMatch(it -> it.contains("-fno-plt"));
    ws = ws.with("CFLAGS", "-O0 -frecord-gcc-switches -fwrapv");
    assertThat(switchesAfterRebuild()).isNotEmpty().allMatch(it -> it.contains("-fwrapv"));
  }

  private List<String> switchesAfterRebuild() {
    ws.launch("build", "-o", "out").prints("");
    withoutJvm("code", "build", "-o", "out").prints("");
    return ws.exec("strings", "out").out().lines().filter(it -> it.startsWith("GNU C")).toList();
  }

  @Test
  void theCompilerItselfOrItsRuntime() {
    ws =
        ws.with("CODE_CACHE_DIR", "cache")
            .with("CODE_CACHE_LIMIT", "50000000")
            .with("CFLAGS", "-O0");
    ws.in("copy")
        .with("FROM", Checkout.BUILD.toString())
        .shell("cp -R \"$FROM/bin\" \"$FROM/lib\" \"$FROM/share\" .")
        .succeeds();
    launcher = "copy/bin/code";
    rebuilds("one");
    ws.shell("touch copy/lib/compiler.jar");
    rebuilds("one");
    ws.shell("echo '#error changed' >>copy/share/runtime/core/value.h");
    ws.exec(launcher, "run").failsWith("#error changed");
  }

  @Test
  void anOutputThatIsGoneOrAltered() {
    String[] build = {"code", "build", "-o", "out"};
    ws.exec(build).prints("");
    for (String damage : List.of("rm out", "echo >>out", "chmod -x out")) {
      withoutJvm(build).prints("");
      ws.shell(damage);
      ws.exec(build).prints("");
      ws.exec("./out").prints("one\n");
    }
    assertThat(withoutJvm("code", "build", "-o", "out", "-t", "shared").status())
        .isEqualTo(JVM_STARTED);
  }

  @Test
  void warningsAreRepeatedAndFailuresAreNotKept() {
    ws.write("main.code", MAIN + "emit Wrod to this\n");
    Outcome first = ws.launch("run").succeeds();
    assertThat(first.err()).startsWith("warning:");
    assertThat(withoutJvm("code", "run")).isEqualTo(first);
    ws.write("main.code", "x = \n").launch("run").failsWith("main.code:1:");
    assertThat(withoutJvm("code", "run").status()).isEqualTo(JVM_STARTED);
  }

  @Test
  void aDamagedCacheOnlyCostsTime() {
    ws = ws.with("CODE_CACHE_DIR", "cache").with("CFLAGS", "-O0");
    rebuilds("one");
    ws.shell("echo garbage >$(echo cache/requests/*/program)");
    rebuilds("one");
    ws.shell("find cache -type f -exec truncate -s '<40' {} +");
    rebuilds("one");
  }
}
