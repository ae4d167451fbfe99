package codelang.compiler.linkage;

import static codelang.compiler.library.Libraries.needing;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import codelang.loader.Marker;
import codelang.loader.bundled.BundledModules;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program that may link any bundled module, and loads a system library only for that link. */
class ComputedLinkTest {
  private static Workspace ws;

  @BeforeAll
  static void build(@TempDir Path directory) {
    ws =
        new Workspace(directory)
            .build(
                """
                link "console" as c
                link "env" as env
                Try { path } =>
                    link path as m
                    emit Match { pattern = "b+", value = "abbc" } to m get answer
                    unlink m
                    return Tried { answer = answer }
                emit Args to env get { value as paths }
                loop path over paths
                    emit Try { path = path } to this get tried
                    if tried ∈ Exception, emit Print { value = tried.message } to c
                    if tried ∈ Tried and tried.answer ≠ null, emit Print { value = tried.answer.value } to c
                """);
  }

  @Test
  void itNeedsOnlyTheCLibrary() {
    assertThat(ws.shell("readelf -d program | grep NEEDED").succeeds().out().lines())
        .allMatch(line -> line.matches(".*\\[(lib(c|m|dl|pthread)\\.so|ld-linux).*"));
  }

  @Test
  void everyModuleFindsItsLibraries() {
    needing(ws, BundledModules.NAMES.toArray(String[]::new));
    ws.shell("./program " + String.join(" ", BundledModules.NAMES)).prints("true\n");
  }

  @Test
  void onlyTheLinkThatNeedsAnUnusableLibraryFails() {
    needing(ws, "http_client", "regex");
    Workspace broken = ws.write("broken/libcurl.so.4", "").with("LD_LIBRARY_PATH", "broken");
    assertThat(broken.exec("./program", "http_client", "regex").succeeds().out())
        .matches(
            "module 'http_client' needs a library that cannot be loaded: "
                + ".*libcurl\\.so\\.4.*\ntrue\n");
  }

  @Test
  void aLibraryThatLacksAFunctionFailsTheLink() {
    needing(ws, "regex")
        .write("old/empty.c", "int unrelated;\n")
        .shell("cc -shared old/empty.c -o old/libpcre2-8.so.0")
        .succeeds();
    assertThat(ws.with("LD_LIBRARY_PATH", "old").exec("./program", "regex").succeeds().out())
        .contains("module 'regex'", "libpcre2-8.so.0", "undefined symbol: pcre2_");
  }

  @Test
  void aMarkerUnderAnyNameIsItsModule() {
    needing(ws, "regex")
        .write("copies/search.so", Marker.of("regex"))
        .write("copies/plain", Marker.of("regex"))
        .write("copies/math.so", Marker.of("regex"))
        .write("copies/new.so", Marker.of("newer"))
        .shell("./program copies/search.so copies/plain copies/math.so copies/new.so")
        .prints(
            """
            true
            true
            true
            the file stands for the bundled module 'newer', which was not built in
            """);
  }

  @Test
  void aCModuleMayLinkALibraryThatIsDeferredForTheBundledOnes(@TempDir Path directory) {
    needing(new Workspace(directory), "http_client")
        .write(
            "m.c",
            """
            // pkgconfig: libcurl
            #include "code_module.h"
            #include <curl/curl.h>
            static void ask(CodeValue *out, const CodeValue *particle) {
                code_str(out, curl_easy_strerror(CURLE_OK));
            }
            CODE_MODULE({"Ask", ask})
            """)
        .run(
            """
            link "m.c" as m
            emit Ask to m get words
            assert words = "No error"
            loop directory over ["."], link "$directory/http_client.so" as client
            """)
        .prints("");
  }

  /** One shape goes to two modules, and one that is computed holds two classes in turn. */
  @Test
  void dispatchRemembersNothingThatMayChange(@TempDir Path directory) {
    new Workspace(directory)
        .sanitized()
        .run(
            """
            loop round over [1, 2]
                link "arrays" as arrays
                link "strings" as strings
                loop m over [arrays, strings]
                    emit Length { other = 0, value = "abc" } to m get answer
                    assert (answer ∈ Exception) = (m = arrays)
                    answer["round $round"] = true
                loop name, expected over { Upper = "AB", Lower = "ab" }
                    particle = {}
                    loop key, value over { value = "aB", _class = name }, particle[key] = value
                    emit particle to strings get answer
                    assert answer = { _class = name + "Result", value = expected }
                emit Length { other = 0, value = "abcd" } to strings get answer
                assert answer = { _class = "LengthResult", value = 4 }
            """)
        .prints("");
  }

  /** The table grows past links that stay, and numbers that share a bucket come and go. */
  @Test
  void addressesStayTheirOwnAmongManyLinks(@TempDir Path directory) {
    new Workspace(directory)
        .sanitized()
        .run(
            """
            link "arrays" as arrays
            Abs { m } =>
                emit Abs { value = -1 } to m get answer
                return answer
            emit Range { end = 3000 } to arrays get { value as turns }
            all = []
            loop i over turns
                link "math" as m
                all += [m]
                if i < 2000 and i ≠ 16 and i ≠ 1040, unlink m
            loop i, m over all
                assert m = { _module = i }
                emit Abs { m = { other = 0 } + m } to this get answer
                assert (answer ∈ Exception) = (i < 2000 and i ≠ 16 and i ≠ 1040)
            """)
        .prints("");
  }
}
