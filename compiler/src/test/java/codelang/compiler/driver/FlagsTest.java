package codelang.compiler.driver;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.EachCompiler;
import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flags that users and packagers commonly give, and what they may and may not change. */
final class FlagsTest {
  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory);
  }

  @EachCompiler
  void fastMathDropsNoTinyNumberWhereverItIsGiven(String cc) {
    String source =
        """
        link "env" as env
        emit Get { name = "TINY", default = 1 } to env get { value }
        assert value / 1000 > 0
        """;
    ws.needs(cc)
        .write("options", "-Ofast")
        .with("TINY", "1e-310")
        .with("CC", cc + " -ffast-math")
        .with("CFLAGS", "-O0")
        .with("LDFLAGS", "-funsafe-math-optimizations @options")
        .run(source)
        .prints("");
  }

  @Test
  void goldLinksOnlyWhereTheUserHasChosenNothing() {
    ws.needs("ld.gold").write("main.code", "x = 1\n");
    assertThat(linksWithGold(ws)).isTrue();
    assertThat(linksWithGold(ws.with("LDFLAGS", "-s"))).isFalse();
    ws.write("own/ld", "#!/bin/sh\nexec ld.bfd \"$@\"\n").shell("chmod +x own/ld").succeeds();
    String path = ws.path("own") + ":" + System.getenv("PATH");
    assertThat(linksWithGold(ws.with("PATH", path))).isFalse();
  }

  @Test
  void aGoldThatFailsCostsOnlyTime() {
    ws.write("main.code", "x = 1\n").write("own/ld", "#!/bin/sh\nexec ld.bfd \"$@\"\n");
    ws.shell("chmod +x own/ld && ln -s /bin/false own/ld.gold").succeeds();
    assertThat(linksWithGold(ws.with("PATH", ws.path("own") + ":" + System.getenv("PATH"))))
        .isFalse();
  }

  private static boolean linksWithGold(Workspace workspace) {
    workspace.code("build", "-o", "out").prints("");
    return workspace.exec("strings", "-a", "out").out().contains(".note.gnu.gold-version");
  }

  @Test
  void aPrefixMapMakesTheBuildReproducible() {
    for (String name : new String[] {"one", "other"}) {
      Workspace place = ws.in(name).with("CODE_CACHE", "0");
      place.with("CFLAGS", "-O0 -g -ffile-prefix-map=" + place.path("") + "=.").build("x = 1\n");
    }
    assertThat(ws.path("one/program")).hasSameBinaryContentAs(ws.path("other/program"));
  }

  @Test
  void theUsersOwnRulesForMakeDoNotSpoilOurs() {
    ws.write("main.code", "link \"m.c\" as m\n").write("m.h", "");
    ws.write(
        "m.c",
        """
        // cflags: -MMD -MP -MF elsewhere.d -MT other
        #include "code_module.h"
        #include "m.h"
        static void ask(CodeValue *out, const CodeValue *particle) { code_null(out); }
        CODE_MODULE({"Ask", ask})
        """);
    ws.write(
        "Makefile", "include $(shell code config --makefile)\nCFLAGS += -MMD -MP\nall: main\n");
    ws.needs("make").shell("make -s && make -q && ! make -q -W m.h").prints("");
    assertThat(ws.path("elsewhere.d")).doesNotExist();
  }
}
