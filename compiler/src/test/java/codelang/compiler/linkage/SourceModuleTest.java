package codelang.compiler.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** C and C++ files as modules. */
class SourceModuleTest {
  private static final String COUNTER =
      """
      #include "code_module.h"
      #include "step.h"
      double count;
      static void next(CodeValue *out, const CodeValue *particle) {
          (void)particle;
          code_number(out, count += STEP * SCALE);
      }
      CODE_MODULE({"Next", next})
      """;

  @TempDir Path directory;

  @Test
  void filesNeverCollideAndAreRebuiltWhenAHeaderOrAFlagChanges() {
    Workspace ws =
        new Rig(directory)
            .ws
            .write(
                "my lib/a.c",
                "\uFEFF/* Counts. */\r\n// cflags: -Iinc '-DSCALE=(0 + 1)'\r\n" + COUNTER)
            .write("my lib/b.c", "// cflags: -I inc -DSCALE=10\n" + COUNTER)
            .write("my lib/inc/step.h", "#define STEP 1\n");
    String program =
        """
        link "console" as term
        link "my lib/a.c" as a
        link "my lib/a.c" as again
        link "my lib/b.c" as b
        emit Next {} to a
        emit Next {} to a get x
        emit Next {} to again get y
        emit Next {} to b get z
        emit Other {} to b get none
        emit Print { value = "$x $y $z $none" } to term
        """;
    ws.run(program).prints("2 1 10 null\n");
    ws.write("my lib/inc/step.h", "#define STEP 3\n").run(program).prints("6 3 30 null\n");
    ws.write("my lib/b.c", "// cflags: -Iinc -DSCALE=20\n" + COUNTER)
        .run(program)
        .prints("6 3 60 null\n");
  }

  @Test
  void cppKeepsObjectsBehindHandlesAndPushes() {
    new Rig(directory)
        .ws
        .needs("c++")
        .write(
            "words.cpp",
            """
            #include "code_module.h"
            #include <string>
            static CodeHandles words;
            static void *queue;
            static CodeEmitFn emit;
            void code_module_set_inbound(void *q, CodeEmitFn e) { queue = q, emit = e; }
            static void make(CodeValue *out, const CodeValue *p) {
                auto word = new std::string(code_get_text(p, "text", "?"));
                if (code_get_bool(p, "loud", false)) *word += "!";
                code_number(out, code_handle_new(&words, word));
            }
            static void take(CodeValue *out, const CodeValue *p) {
                double handle = code_get_number(p, "handle", 0);
                if (!code_handle_get(&words, handle))
                    return code_make_exception(out, "words", "no such word", nullptr);
                auto word = static_cast<std::string *>(code_handle_remove(&words, handle));
                code_result(out, "Taken");
                code_set_text(out, "text", "replaced");
                code_set_bool(out, "last", words.live == 0);
                code_set_text(out, "text", word->c_str());
                delete word;
                emit(queue, out);
            }
            CODE_MODULE({"Make", make}, {"Take", take})
            """)
        .run(
            """
            link "words.cpp" as words
            pushes = 0
            Taken {} => pushes += 1
            emit Make { text = 5, loud = true } to words get kept
            loop i, x over [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
                emit Make { text = "w$i" } to words get handle
                emit Take { handle = handle } to words get taken
                assert taken = Taken { text = "w$i", last = false }
                loop stale over [handle, handle + 0.5, -1, "1"]
                    emit Take { handle = stale } to words get refused
                    assert refused.message = "no such word"
            emit Take { handle = kept } to words get final
            assert final = Taken { text = "?!", last = true } and pushes = 13
            """)
        .prints("");
  }

  @Test
  void aCErrorIsShownUnderTheLink() {
    var rig = new Rig(directory);
    rig.ws.write("bad.c", "int broken(void) { return missing_name; }\n");
    rig.refusal("x = 1\nlink \"bad.c\" as bad\n")
        .failsWith("main.code:2:", "bad.c:1:", "missing_name");
    rig.ws.write("bad.c", "// pkgconfig: no-such-package\n");
    rig.refusal("link \"bad.c\" as bad\n").failsWith("main.code:1:", "no-such-package");
  }

  @Test
  void aFileWithoutEntryPointsIsAClearError() {
    new Rig(directory)
        .ws
        .write("plain.c", "int plain;\n")
        .run("link \"plain.c\" as plain\n")
        .failsWith("error: native module 'plain.c' missing 'code_module_abi_version'");
  }

  @Test
  void flagsAreNeverGivenToAShell() {
    Workspace ws =
        new Rig(directory)
            .ws
            .write("step.h", "#define STEP 1\n")
            .write("a.c", "// cflags: -DSCALE=1 '-DUNUSED=$(touch made)`touch made`'\n" + COUNTER);
    ws.run("link \"a.c\" as a\n").prints("");
    assertThat(ws.path("made")).doesNotExist();
  }
}
