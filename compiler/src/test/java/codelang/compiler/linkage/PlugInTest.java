package codelang.compiler.linkage;

import static codelang.compiler.linkage.Rig.BESIDE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Libraries as other languages and build tools meet them. */
class PlugInTest {
  private static final String ECHO =
      """
      Echo { value } => return Said { value = value }
      Huge { value } => return Said { value = value * value }
      """;

  private static final String ASKER =
      """
      #include "echo.h"
      #include <stdio.h>
      int main(int argc, char **argv) {
          for (int i = 1; i <= argc; i++) {
              char *answer = ENTRY(code_module_dispatch_json)(argv[i]);
              puts(answer);
              ENTRY(code_module_free)(answer);
          }
      }
      """;

  @TempDir Path directory;

  private static void answersJson(Rig rig) {
    String answers =
        rig.ws
            .exec(
                "./ask",
                "{\"value\": [\"é\\u0000\", {}], \"_class\": \"Echo\"}",
                "{\"_class\": \"Huge\", \"value\": 1e200}",
                "{\"_class\": \"Unknown\"}",
                "7",
                "{\"_class\": ")
            .succeeds()
            .out();
    assertThat(answers.lines().limit(4))
        .containsExactly(
            "{\"_class\":\"Said\",\"value\":[\"é\\u0000\",{}]}",
            "{\"_class\":\"Said\",\"value\":null}",
            "null",
            "null");
    assertThat(answers.lines().skip(4))
        .allMatch(answer -> answer.startsWith("{\"_class\":\"Exception\""))
        .satisfiesExactly(
            cut -> assertThat(cut).contains("the particle is not JSON: line 1, column 12"),
            missing -> assertThat(missing).contains("the particle is NULL"));
  }

  @Test
  void aSharedLibraryAnswersJson() {
    var rig = new Rig(directory);
    rig.build("echo", ECHO, "-t", "shared", "-o", "libecho.so", "--header", "echo.h");
    rig.ws.write("ask.c", ASKER);
    answersJson(rig.cc("'-DENTRY(x)=x' ask.c -L. -lecho " + BESIDE + " -o ask"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gold", "lld", "mold"})
  void anArchiveIsMadeWithAnyLinkerAndAnswersJson(String linker) {
    var rig = new Rig(directory, Rig.Checks.NONE);
    rig.ws
        .needs("ld." + linker)
        .with("CC", "cc -fuse-ld=" + linker)
        .with("CFLAGS", "-O0")
        .write("echo.code", ECHO)
        .write("ask.c", ASKER)
        .code("build", "echo.code", "-t", "static", "-o", "libecho.a", "--header", "echo.h")
        .succeeds();
    answersJson(
        rig.cc(
            "-fuse-ld="
                + linker
                + " '-DENTRY(x)=echo_##x' ask.c libecho.a \"$RUNTIME/runtime.c\" -lm -o ask"));
  }

  @Test
  void aProgramFindsItsLibraryFromAnyDirectory() {
    var rig = new Rig(directory, Rig.Checks.NONE);
    rig.build("echo", ECHO, "-t", "shared", "-o", "lib,echo.so", "--header", "echo.h");
    rig.ws.write("ask.c", ASKER);
    rig.cc("'-DENTRY(x)=x' ask.c ./lib,echo.so " + BESIDE + " -o ask");
    rig.ws.in("elsewhere").exec("../ask").succeeds();
  }

  @Test
  void aModuleIsFoundInADirectoryNamedLikeALoaderVariable() {
    var rig = new Rig(directory, Rig.Checks.NONE);
    rig.library("echo", ECHO)
        .ws
        .build("link \"echo.so\" as e\nemit Echo { value = 1 } to e get r\nassert r.value = 1\n")
        .shell("mkdir '$LIB' && mv echo.so program '$LIB' && '$LIB/program'")
        .prints("");
  }
}
