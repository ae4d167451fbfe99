package codelang.compiler.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that link C modules as {@code .so} files at top level. */
class SharedModuleTest {
  @TempDir Path directory;

  @Test
  void eachLinkOfAModuleWithoutARuntimeHasItsOwnStateAndItsVariables() {
    Outcome outcome =
        new Rig(directory)
            .module("bare")
            .run(
                """
            link "console" as term
            link "bare.so" as one
            link "bare.so" as two
            assert "$one" = "{\\"zone\\":\\"north\\",\\"limit\\":12}" and two = one
            emit Count {} to one
            emit Count {} to one get second
            emit Count {} to two get first
            emit Releases {} to one get releases
            assert [first, second, releases] = [1, 2, 2]
            emit Other {} to one get untouched
            emit Truthy {} to one get truthy
            emit Borrow { value = { k = ["a$first", 2.5] } } to one get borrowed
            assert untouched = 0 and truthy = true and borrowed = { k = ["a1", 2.5] }
            emit BadText {} to one get text
            emit OddNaN {} to one get nan
            emit Print { value = "$text $nan" } to term
            emit Say { value = "in turn" } to one
            emit Print { value = "last" } to term
            """)
            .warns(TypedEntryTest.MENDED);
    assertThat(outcome.out()).isEqualTo("a\uFFFD! NaN\nin turn\nlast\n");
  }

  @Test
  void aKeyThatIsNotUtf8IsReported() {
    new Rig(directory)
        .module("bare")
        .run("link \"bare.so\" as bare\nemit BadKey to bare get r\nassert r[\"k\uFFFD\"] = 0\n")
        .warns(TypedEntryTest.MENDED.replace("a string", "a key or a class"));
  }

  @Test
  void aMalformedAnswerIsAnException() {
    new Rig(directory)
        .module("bare")
        .run(
            """
            link "bare.so" as bare
            flaws = {
                tag = "an unknown tag", length = "a negative length", huge = "an impossible length"
                string = "a NULL string", items = "a NULL buffer", keys = "a NULL buffer"
                key = "a NULL key", cycle = "a container inside itself"
            }
            loop kind, flaw over flaws
                emit Flawed { kind = kind } to bare get r
                assert r ∈ Exception
                assert r.message = "malformed value from native code: it has $flaw"
            emit Releases {} to bare get releases
            assert releases = 8
            """)
        .prints("");
  }

  @Test
  void everyKindOfValueCrossesUnchanged() {
    new Rig(directory)
        .module("echo")
        .run(
            """
            link "echo.so" as echo
            link "strings" as strings
            assert echo = {}
            table = {}
            loop i, x over [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
                loop j, y over [0, 0, 0, 0, 0, 0, 0, 0], table["$i-$j"] = { "$j" = i }
            values = [
                0 * -1, "", "é", "ñ🐟\\n", true, null, [], {}, [[]], table
                [1, 2, 0 * -1], [1, 2.5, 3], [2147483648, -2147483649], [1, "a"], [0.5, null]
                [true, false], [true, 1], { a = 1, a = 2 }, { "é" = 1, "" = 2 }
                Point { x = 1 }, Spot { x = 1 }, { x = 1, _class = "Point" }, { _class = 1, x = 1 }
            ]
            loop value over values + [values]
                emit Echo { value = value } to echo get back
                emit Equal { value = value, other = back } to echo get same
                assert same and back = value and "$back" = "$value"
            emit FromCodePoints { value = [97, 0, 98] } to strings get { value as nul }
            loop value over [["a", nul, ["b"]], { "$nul" = 1 }]
                emit Echo { value = value, after = [nul] } to echo get cut
                assert cut.message = "text that holds U+0000 cannot be passed to native code"
            """)
        .prints("");
  }

  @Test
  void aValueAMillionDeepCrossesWithoutRecursion() {
    new Rig(directory, Rig.Checks.NONE)
        .module("echo")
        .run(
            """
            link "echo.so" as echo
            deep ∈ Any = []
            n = 0
            loop
                deep = [deep]
                n += 1
                if n = 1000000, break
            emit Echo { value = deep } to echo get back
            assert back = deep
            """)
        .prints("");
  }

  @Test
  void aFileThatIsNoUsableModuleIsAClearErrorOrAnException() throws IOException {
    var rig =
        new Rig(directory)
            .module("bare")
            .module("bare", "version", "-DVERSION=3")
            .module("bare", "partial", "-DNO_RELEASE")
            .module("bare", "negative", "-DVAR_COUNT=-1");
    rig.ws.write("plain.c", "int plain;\n").write("text.so", "not a library\n".repeat(9));
    rig.module("plain").ws.write("empty.so", "");
    byte[] whole = Files.readAllBytes(rig.ws.path("bare.so"));
    rig.ws.write("cut.so", Arrays.copyOf(whole, 5000)).write("m.so", whole);
    rig.ws.build("link \"m.so\" as m\n");
    rig.build(
        "inner",
        """
        link "console" as term
        link "env" as env
        Open { path } => link path as m
        emit Args {} to env get { value as arguments }
        emit Open { path = arguments[0] } to this get r
        emit Print { value = "$r.source $r.message" } to term
        """,
        "-o",
        "inner");
    String[][] cases = {
      {"version.so", "native module 'PATH' has ABI version 3 (expected 1)"},
      {"partial.so", "native module 'PATH' missing 'code_module_dispatch' or 'code_release'"},
      {"plain.so", "native module 'PATH' missing 'code_module_abi_version'"},
      {"cut.so", "cannot load native module 'PATH': the file is truncated"},
      {"text.so", "cannot load native module 'PATH': "},
      {"empty.so", "cannot load native module 'PATH': "},
      {"absent.so", "cannot load native module 'PATH': No such file or directory"}
    };
    for (String[] bad : cases) {
      Outcome fatal = rig.ws.shell("rm m.so; cp " + bad[0] + " m.so 2>/dev/null; ./program");
      fatal.failsWith("error: " + bad[1].replace("PATH", rig.ws.path("m.so").toString()));
      assertThat(fatal.err()).hasLineCount(1);
      assertThat(rig.ws.exec("./inner", bad[0]).succeeds().out())
          .startsWith("core " + bad[1].replace("PATH", "./" + bad[0]));
    }
    rig.ws
        .shell("cp negative.so m.so; ./program")
        .failsWith("error: native module reports a negative variable count");
  }

  @Test
  void aBuildCanBeMovedWithItsModules() {
    var rig = new Rig(directory);
    rig.ws.in("app/lib");
    rig.module("bare", "app/lib/m", "").module("bare", "ten", "-DSTEP=10");
    rig.build("app/inner", "link \"lib/m.so\" as m\n", "-t", "shared", "-o", "app/inner.so");
    rig.build(
        "app/main",
        """
        link "console" as term
        link "lib/m.so" as m
        emit Count {} to m get n
        emit Print { value = n } to term
        """,
        "-o",
        "app/bin/main");
    rig.build(
        "outer",
        """
        if true
            link "moved/inner.so" as first
            link "moved/inner.so" as copy
            emit Start {} to first get one
            emit Start {} to copy get two
            assert [one, two] = [null, null]
        """,
        "-o",
        "outer");
    rig.ws.shell("mkdir alone; cp app/bin/main alone; cd /; \"$HOME/alone/main\"").prints("1\n");
    rig.ws.shell("cp ten.so alone/m.so; alone/main").prints("10\n");
    rig.ws.shell("mv app moved; cp ten.so moved/bin/m.so; moved/bin/main; ./outer").prints("1\n");
  }

  @Test
  void modulesOfOneNameStayApartBesideTheProgram() {
    var rig = new Rig(directory, Rig.Checks.NONE);
    rig.ws.shell("mkdir one ten alone").succeeds();
    rig.module("bare", "one/m", "").module("bare", "ten/m", "-DSTEP=10");
    String source =
        """
        link "console" as term
        link "one/m.so" as one
        link "ten/m.so" as ten
        emit Count {} to one get a
        emit Count {} to ten get b
        emit Print { value = "$a $b" } to term
        """;
    rig.build("main", source, "-o", "main").build("main", source, "-t", "c", "-o", "project");
    rig.ws.shell("cp main one/m.so alone; alone/main").prints("1 10\n");
    rig.ws.shell("rm -r one ten; make -s -C project CFLAGS=-O0; project/main").prints("1 10\n");
  }

  @Test
  void aProgramExportsNothingThatCouldCaptureAModule() {
    var rig = new Rig(directory).module("echo").archive("-fPIC");
    rig.ws.with("LDFLAGS", "-rdynamic").build("link \"echo.so\" as e\nlink \"libstore.a\" as s\n");
    assertThat(rig.symbols("-D", "program")).noneMatch(name -> name.startsWith("code_"));
  }

  @Test
  void aFatalErrorInAModuleEndsTheProgramAfterItsOutput() {
    Workspace ws =
        new Rig(directory, Rig.Checks.NONE)
            .module("echo")
            .ws
            .build(
                """
                link "console" as term
                link "echo.so" as echo
                emit Print { value = "before" } to term
                emit Die {} to echo
                """);
    ws.shell("./program 2>&1; echo $?").prints("before\nerror: the module gave up\n1\n");
  }
}
