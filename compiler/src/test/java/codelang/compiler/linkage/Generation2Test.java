package codelang.compiler.linkage;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A {@code .so} of ABI generation 2, in every place where a value crosses. */
class Generation2Test {
  private static final String VALUES =
      """
      values = [0, -2.5, "", "é", "text", true, false, null, [], {}, [1, 2, 3], [[], [{}], "x"]]
      values += [{ a = { b = [true, "deep"] }, _class = "Last" }]
      """;

  @TempDir Path directory;

  @Test
  void particlesAnswersExportedValuesPushesAndReplies() {
    new Rig(directory)
        .module("narrow")
        .run(
            "link \"narrow.so\" as m\n"
                + VALUES
                + """
                assert m = { pair = [1.5, "é"], flags = { no = false, empty = {} } }
                loop value over values + [values]
                    emit Echo { value = value } to m get echoed
                    assert echoed = value
                loop empty over [[], {}]
                    emit IsBare { value = empty } to m get bare
                    assert bare

                deep = []
                long = []
                loop
                    deep = [deep]
                    long += ["item"]
                    emit Length { value = long } to core get size
                    if size.value = 100000, break
                emit Echo { value = [deep, long] } to m get both
                assert both = [deep, long]

                Tick { n, list } =>
                    assert list = values
                    return Tock { n = n * 10 }
                emit Push { value = Tick { n = 4, list = values } } to m
                emit Replies {} to m get sum
                assert sum = 44
                """)
        .prints("");
  }

  @Test
  void aMalformedAnswerIsAnException() {
    new Rig(directory)
        .module("narrow")
        .run(
            """
            link "narrow.so" as m
            flaws = { tag = "an unknown tag", text = "a NULL string", length = "a negative length" }
            flaws += { keys = "a NULL buffer", cycle = "a container inside itself" }
            loop flaw, words over flaws
                emit Flawed { flaw = flaw } to m get answer
                assert answer.message = "malformed value from native code: it has $words"
            """)
        .prints("");
  }

  @Test
  void aGuestsStandInsTakeAndGiveNarrowValues() {
    new Rig(directory)
        .module("narrow")
        .module("narrow", "other", "")
        .run(
            VALUES
                + """
                Offer { name } =>
                    if name = "other", return Own {}
                    return Offered {}
                Module { particle } =>
                    return Seen { particle = particle }
                if true
                    link "narrow.so" as guest
                    emit Link { ref = "store.so" } to guest
                    emit Forward { particle = Save { values = values } } to guest get seen
                    assert seen = Seen { particle = Save { values = values } }

                    emit Link { ref = "other.so" } to guest
                    emit FirstVar {} to guest get pair
                    assert pair = [1.5, "é"]
                    loop value over values
                        emit Forward { particle = Echo { value = value } } to guest get echoed
                        assert echoed = value
                    unlink guest
                """)
        .prints("");
  }

  @Test
  void aLaterGenerationIsRefused() {
    new Rig(directory)
        .module("narrow", "later", "-DVERSION=3")
        .run("link \"later.so\" as m\n")
        .failsWith("later.so' has ABI version 3");
  }
}
