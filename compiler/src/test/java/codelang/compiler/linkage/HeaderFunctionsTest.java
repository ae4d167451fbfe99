package codelang.compiler.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Checkout;
import codelang.harness.EachCompiler;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code runtime.c} as a hand-written module sees it. */
class HeaderFunctionsTest {
  private static final List<String> FUNCTIONS =
      List.of(
          """
          code_number code_bool code_null code_str code_str_owned code_array \
          code_array_reserve code_object \
          code_make_exception code_copy code_move code_retain code_release code_values_equal \
          code_is_particle code_json_write code_json_read code_check_leaks code_runtime_error\
          """
              .split(" ", -1));

  @TempDir Path directory;

  @EachCompiler
  void keepTheOwnershipRules(String compiler) {
    var rig = new Rig(directory, compiler.equals("gcc") ? Rig.Checks.ADDRESS : Rig.Checks.NONE);
    rig.ws.needs(compiler);
    rig.compile(compiler, "-std=c11 -pedantic values.c -o values").ws.exec("./values").prints("");
  }

  /** With no other global, and no state but that of counting blocks, there is no flag to set. */
  @Test
  void areAllThatItDefinesAndCannotSetAFailureFlag() {
    var rig = new Rig(directory, Rig.Checks.NONE).cc("-std=c11 -c \"$RUNTIME/runtime.c\"");
    assertThat(rig.symbols("-g --defined-only", "runtime.o"))
        .containsExactlyInAnyOrderElementsOf(FUNCTIONS);
    assertThat(rig.ws.shell("nm -P runtime.o | grep ' [bBdDC] ' | cut -d' ' -f1").out())
        .isEqualTo("code_abi_counting\ncode_abi_live_blocks\n");
    assertThat(rig.symbols("-u", "runtime.o")).noneMatch(name -> name.startsWith("code_"));
  }

  @Test
  void writeNumbersAsInterpolationDoes() {
    var random = new Random(7);
    String numbers =
        IntStream.range(0, 600)
            .mapToDouble(
                i ->
                    i % 3 == 0
                        ? Math.scalb(1.0, random.nextInt(2098) - 1074)
                        : i % 3 == 1
                            ? random.nextInt(1_000_000) / 1000.0
                            : Double.longBitsToDouble(random.nextLong()))
            .filter(Double::isFinite)
            .mapToObj(Double::toString)
            .collect(Collectors.joining(",", "[", "]"));
    new Rig(directory)
        .module("echo")
        .run(
            """
            link "echo.so" as echo
            link "json" as json
            emit Parse { text = "NUMBERS" } to json get parsed
            assert parsed.value[500] ∈ Number
            loop n over parsed.value
                emit Render { value = n } to echo get text
                assert text = "$n"
            """
                .replace("NUMBERS", numbers))
        .prints("");
  }

  @Test
  void theHelpersCompileWithAHeaderThatLacksTheLaterFunctions() {
    var rig = new Rig(directory, Rig.Checks.NONE);
    rig.ws
        .with("RUNTIME", Checkout.RUNTIME.toString())
        .write("helped.c", "#include \"code_abi.h\"\n#include \"code_module.h\"\n")
        .shell(
            "grep -vE 'code_(array_reserve|move|json_read|json_write|check_leaks)[(]'"
                + " \"$RUNTIME/code_abi.h\" >code_abi.h")
        .prints("");
    rig.cc("-c helped.c");
  }

  @Test
  void aModuleBuildsWithTheFlagsThatConfigPrints() {
    var rig = new Rig(directory, Rig.Checks.NONE);
    String cflags = rig.ws.code("config", "--cflags").succeeds().out().strip();
    rig.ws.shell("cc -shared -fPIC " + cflags + " echo.c -o echo.so").prints("");
    rig.run("link \"echo.so\" as echo\nemit Echo { value = [1] } to echo get r\nassert r = [1]\n")
        .prints("");
  }
}
