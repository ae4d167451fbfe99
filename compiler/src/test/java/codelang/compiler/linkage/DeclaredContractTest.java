package codelang.compiler.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** C modules that declare a contract, and the helpers for Arrays and bytes. */
class DeclaredContractTest {
  private static final String CONTRACT =
      """
      MODULE(math, IMPURE, "Named as a bundled module is, and as unlike it as can be.")
      // Names that C could not use.
      PARTICLE(Length, PURE,
          NEED(x, WHOLE(0, 9)) OPTIONAL(int, STRING) DEFAULT(default, ANY, "\\"?") LENIENT(k, POSITIVE, 1.5),
          VARIES, "Answers the particle that it saw.")
      PARTICLE(Give, IMPURE, NEED(value, ANY), RESULT(EITHER(NULL, ARRAY_OF(WHOLE(0, 100)))), "")
      LIKE(Wrong, Give, "Answers another class.")
      LIKE(Refuse, Give, "Answers an Exception.")
      PARTICLE(Reverse, PURE, NEED(value, DATA), ANSWER(Reversed, PART(bytes, BYTES) PART(n, COUNT)), "")
      PARTICLE(Squares, PURE, NEED(n, INTEGER), RESULT(ARRAY_OF(STRING)), "")
      """;

  private static final String MODULE =
      """
      // contract: odd.def
      #include "code_module.h"
      #include <stdio.h>
      static void echo(CodeValue *out, const CodeValue *particle) { code_copy(out, particle); }
      static void give(CodeValue *out, const CodeValue *particle) {
          code_result(out, "GiveResult");
          code_set(out, "value", code_get(particle, "value"));
      }
      static void refuse(CodeValue *out, const CodeValue *particle) {
          code_make_exception(out, "mine", "not 100%s", particle);
      }
      static void reverse(CodeValue *out, const CodeValue *particle) {
          size_t size;
          unsigned char *bytes = code_get_bytes(particle, "value", &size), *end = bytes + size;
          for (unsigned char *p = bytes, kept; p < end; p++) kept = *p, *p = *--end, *end = kept;
          code_result(out, "Reversed");
          code_set_number(out, "n", size ? (double)size : -0.0);
          code_set_bytes(out, "bytes", bytes, size);
          free(bytes);
      }
      static void squares(CodeValue *out, const CodeValue *particle) {
          CodeArrayBuilder all = code_array_start(0);
          char text[32];
          for (int i = 0; i < code_get_number(particle, "n", 0); i++) {
              snprintf(text, sizeof text, "%d", i * i);
              code_str_owned(code_array_add(&all), text);
          }
          code_result(out, "SquaresResult");
          code_set_array(out, "value", &all);
      }
      CODE_MODULE({"Length", echo}, {"Give", give}, {"Wrong", echo}, {"Refuse", refuse},
                  {"Reverse", reverse}, {"Squares", squares}, {"Hidden", echo})
      """;

  private Rig rig;

  @BeforeEach
  void open(@TempDir Path directory) {
    rig = new Rig(directory);
    rig.ws.write("odd.def", CONTRACT).write("odd.c", MODULE);
  }

  /** {@code SEND} is an emit whose class the compiler sees, or one that it does not. */
  @ParameterizedTest
  @ValueSource(strings = {"emit $1 to m get r", "emit [$1][0] to m get r"})
  void fieldsAreCheckedAndAnswersVerified(String emit) {
    String source =
        """
        link "math" as bundled
        link "odd.c" as m
        SEND Length { x = 3, k = "?", extra = 1 }
        assert r = Length { x = 3, default = "\\"?", k = 1.5 }
        SEND Length { k = 2, default = null, int = "é", x = 0 }
        assert r = Length { x = 0, int = "é", default = null, k = 2 }
        SEND Length { x = 10 }
        assert r.message = "Length: 'x' must be a whole number from 0 to 9, but is 10"
        SEND Length { x = 1, int = 2 }
        assert [r.source, r.message] = ["math", "Length: 'int' must be a string, but is 2"]
        SEND Give { value = [1, 100] }
        assert r = GiveResult { value = [1, 100] }
        SEND Give { value = [1, 100.5] }
        assert r.message = "Give: the module broke its contract: 'value' must be \
        EITHER(NULL, ARRAY_OF(WHOLE(0, 100)))"
        SEND Wrong { value = 1 }
        assert r.message = "Wrong: the module broke its contract: it did not answer GiveResult"
        SEND Refuse { value = 1 }
        assert r ∈ Exception and r.message = "Refuse: not 100%s"
        SEND Reverse { value = "aé" }
        assert r = Reversed { bytes = [169, 195, 97], n = 3 }
        SEND Reverse { value = [0, 255] }
        assert r.bytes = [255, 0]
        SEND Reverse { value = [] }
        assert "" + r.n = "0"
        SEND Squares { n = 1000 }
        assert r.value[999] = "998001" and r.value[1000] = null
        emit [Hidden {}][0] to m get r
        assert r = null
        """;
    rig.run(source.replaceAll("SEND (.*)", emit)).prints("");
  }

  @Test
  void misspellingsAreWarnedOfAndAnswersAreTyped() {
    rig.ws.write(
        "main.code",
        """
        link "odd.c" as m
        emit Reverse { valeu = "a" } to m get _
        emit Sqaures { n = 1 } to m get _
        emit Reverse { value = "a" } to m get { n }
        assert n = 1
        """);
    var built = rig.ws.code("build", "main.code", "--emit", "ir").succeeds();
    assertThat(built.err()).contains("'value'", "'Squares'");
    assertThat(built.out()).contains("code_rt_link0_Reverse");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PARTICLE(A, PURE, , VARIES)                              | PARTICLE takes 5
          PARTICLE(A, PURE, NEED(a, NUMBR), VARIES, "")            | found 'NUMBR'
          PARTICLE(A, PURE, NEED(a, ANY) NEED(a, ANY), VARIES, "") | already a field 'a'
          PARTICLE(A, PURE, DEFAULT(a, POSITIVE, 0), VARIES, "")   | not of its type
          PARTICLE(A, PURE, , RESULT(TYPE_OF(a)), "")              | found 'TYPE_OF'
          PARTICLE(A, PURE, , RESULT(WHOLE(2, 1)), "")             | least value first
          PARTICLE(A.b, PURE, , VARIES, "")                        | a name is ASCII
          PARTICLE(A, PURE, , VARIES, "open)                       | does not end
          PARTICLE(A, PURE, , VARIES, "");                         | unexpected ';'
          LIKE(A, B, "")                                           | no particle 'B'
          USES("x.c")                                              | found 'USES'
          """)
  void aFaultyContractIsRefusedAtItsLine(String declaration, String complaint) {
    rig.ws.write("odd.def", "\uFEFFMODULE(m, PURE, \"\")\r\n" + declaration + "\r\n");
    rig.refusal("link \"odd.c\" as m\n").failsWith("odd.def', line 2: ", complaint, "main.code:1");
  }
}
