package codelang.compiler.linkage;

import static codelang.compiler.linkage.Rig.BESIDE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Typed entry points and their header. */
class TypedEntryTest {
  static final String MENDED =
      "byte 1 of a string from native code is not UTF-8; U+FFFD replaces bad bytes there, and from"
          + " now on without a warning";
  private static final String CALC =
      """
      link "helper"
      calls = 100
      Divide { a ∈ Number, b ∈ Number } =>
          calls += 1
          value = a / b
          if value > 1, return Quotient { value = value, large = true, calls = calls }
          return Quotient { calls = calls, large = value > 1, value = value }
      Greet { answer ∈ String, class ∈ Boolean } =>
          if class, return Greeting { text = "hello " + answer, int = "x" }
      Mislabel {} => return Wrong { text = "a$calls", n ∈ Number = [calls] }
      List { n ∈ Number } =>
          if n < 0, return Exception { message = "negative" }
          return Items { value = ["a$n", n] }
      Half { n ∈ Number } =>
          if n < 0, return Exception { message = "negative" }
          emit Divide { a = n, b = n - 1 } to this get r
          if r ∈ Exception, return r
          return Halved { value = n / 2 }
      Count { items ∈ Array, scale ∈ Number, extra } =>
          total = 0
          loop item over items, total += item * scale
          return Counted { total ∈ Number = total, plain = extra = null }
      Größe {} => return Done {}
      Untyped { n } => return Done {}
      Changing { n ∈ Number } =>
          first ∈ Any = n
          second = first
          first = "text"
          return Changed { value = second }
      """;

  @TempDir Path directory;

  private Rig calc(String target, String output) {
    var rig = new Rig(directory);
    rig.ws.write("helper.code", "Helper { n ∈ Number } => return Done {}\n");
    return rig.build("calc", CALC, "-t", target, "-o", output, "--header", "calc.h");
  }

  @Test
  void aSharedLibraryIsCalledFromCAndCpp() {
    Rig rig = calc("shared", "libcalc.so");
    assertThat(rig.ws.read("calc.h"))
        .contains("calc_Changing(double n, CodeValue *answer, char **error)")
        .contains("calc_Untyped(const CodeValue *n, calc_answer_Untyped *answer, char **error)");
    assertThat(rig.symbols("-D --defined-only", "libcalc.so"))
        .filteredOn(name -> !name.startsWith("code_"))
        .hasSize(11)
        .allMatch(name -> name.startsWith("calc_"));
    rig.cc("-std=c11 -pedantic typed_caller.c ./libcalc.so " + BESIDE + " -o c")
        .ws
        .exec("./c")
        .warns(MENDED);
    rig.compile("c++", "-x c++ typed_caller.c -x none ./libcalc.so " + BESIDE + " -o cpp")
        .ws
        .exec("./cpp")
        .warns(MENDED);
  }

  @Test
  void aCallerThatUsesNoCodeValueNeedsOnlyTheHeader() {
    calc("shared", "libcalc.so")
        .ws
        .write("plain.c", "#include \"calc.h\"\nint main(void) { return calc_Helper(1, 0, 0); }\n")
        .shell("cc -Wall -Werror -fsyntax-only plain.c")
        .prints("");
  }

  @Test
  void aStaticLibraryIsCalledFromC() {
    calc("static", "libcalc.a")
        .cc("typed_caller.c libcalc.a \"$RUNTIME/runtime.c\" -lm -o c")
        .ws
        .exec("./c")
        .warns(MENDED);
  }

  @Test
  void aLibraryThatDidNotStartSaysSoThroughEveryEntry() {
    var rig =
        new Rig(directory)
            .build(
                "2d",
                "assert false\nGo { s ∈ String } => return Gone {}\n",
                "-t",
                "shared",
                "-o",
                "lib.so",
                "--header",
                "lib.h");
    rig.ws.write(
        "call.c",
        """
        #include "lib.h"
        #include <stdio.h>
        #include <stdlib.h>
        int main(void) {
            char *error;
            if (_2d_Go("text", NULL, &error) != CODE_ENTRY_EXCEPTION) return 1;
            puts(error);
            free(error);
        }
        """);
    assertThat(rig.cc("call.c ./lib.so " + BESIDE + " -o call").ws.exec("./call").succeeds().out())
        .startsWith("did not start: assertion failed");
  }
}
