package codelang.compiler.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that link archives, and static libraries. */
class ArchiveTest {
  private static final String COUNTER =
      """
      seen = []
      Ping {} =>
          seen += "ping"
          emit Length { value = seen } to core get { value }
          emit Linked to core get linked
          return Pong { count = value, seen = seen, linked = linked.value }
      """;

  @TempDir Path directory;

  @Test
  void anArchiveMayKeepWhatItIsGivenButTheLeakCheckSeesIt() {
    Workspace ws =
        new Rig(directory)
            .archive("")
            .ws
            .build(
                """
                link "libstore.a" as store
                link "env" as env
                assert store = { name = "store", names = ["store"] }
                emit Keep { value = ["a$store.name", { k = "text" }] } to store
                emit Recall {} to store get kept
                assert kept = ["astore", { k = "text" }]
                emit Borrowed {} to store get borrowed
                emit Refuse {} to store get refusal
                assert borrowed = "not to be freed" and refusal.innerException = Refuse {}
                emit Args {} to env get { value as arguments }
                if arguments = [], emit Forget {} to store
                """);
    ws.exec("./program").prints("");
    ws.exec("./program", "keep").failsWith("error: 3 heap block(s) leaked");
    ws.with("CODE_CHECK_LEAKS", "").exec("./program", "keep").failsWith("leaked");
    ws.shell("unset CODE_CHECK_LEAKS; ./program keep").prints("");
  }

  @Test
  void anArchiveOfAnotherVersionIsNamedByItsPrefix() {
    new Rig(directory)
        .archive("-DVERSION=3")
        .run("link \"libstore.a\" as store\n")
        .failsWith("error: native module 'store' has ABI version 3 (expected 1)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-c store.c && ar rcT libstore.a store.o",
        "-flto -c store.c && ar rc libstore.a store.o",
        "-c store.c -o a:b.o && ar rc libstore.a a:b.o"
      })
  void unusualArchivesLink(String recipe) {
    new Rig(directory, Rig.Checks.NONE)
        .cc(recipe)
        .run("link \"libstore.a\" as store\nassert store.name = \"store\"\n")
        .prints("");
  }

  @Test
  void theFlagsBesideAnArchiveAreLinkedAfterIt() {
    var rig = new Rig(directory);
    rig.ws
        .write("extra.h", "int extra(void);\n")
        .write("extra.c", "int extra(void) { return 1; }\n");
    rig.cc("-c extra.c && ar rc libextra.a extra.o")
        .archive("-include extra.h '-DVERSION=extra()'");
    rig.ws.write("libstore.a.libs", "-L" + rig.ws.path(".") + "\r\n\r\n-lextra\r\n");
    rig.run("link \"libstore.a\" as store\n").prints("");
  }

  @Test
  void anArchiveThatIsNotPositionIndependentCannotGoIntoASharedLibrary() {
    new Rig(directory, Rig.Checks.NONE)
        .archive("-fno-pic")
        .refusal("link \"libstore.a\" as store\n", "-t", "shared")
        .failsWith("libstore.a", "-fPIC");
  }

  @Test
  void twoArchivesMayNotShareAPrefix() {
    var rig = new Rig(directory).archive("");
    rig.ws.shell("cp libstore.a libcopy.a").prints("");
    rig.refusal("link \"libstore.a\" as a\nlink \"libcopy.a\" as b\nlink \"./libstore.a\" as c\n")
        .failsWith(
            "both name their exports 'store_code_module_*'",
            "as 'c' too: it is already linked under another name");
  }

  @Test
  void twoStaticLibrariesLinkIntoOneProgramAndKeepTheirOwnState() {
    var rig =
        new Rig(directory)
            .build("left", COUNTER, "-t", "static", "-o", "one.a")
            .build("right", COUNTER, "-t", "static", "-o", "two.a", "--prefix", "my-right");
    assertThat(rig.symbols("-g --defined-only", "one.a"))
        .containsExactlyInAnyOrder(
            "left_code_module_abi_version",
            "left_code_module_dispatch",
            "left_code_module_dispatch_json",
            "left_code_module_free");
    assertThat(rig.symbols("-u", "one.a"))
        .filteredOn(name -> name.startsWith("code_"))
        .contains("code_object")
        .isSubsetOf(
            "code_object",
            "code_array",
            "code_str_owned",
            "code_null",
            "code_copy",
            "code_release",
            "code_values_equal",
            "code_make_exception",
            "code_runtime_error");
    rig.cc("two_archives.c one.a two.a \"$RUNTIME/runtime.c\" -lm -o two")
        .ws
        .exec("./two")
        .prints("");
    rig.run(
            """
            link "one.a" as one
            link "two.a" as two
            emit Ping {} to one
            emit Ping {} to one get second
            emit Ping {} to two get first
            emit Linked to core get own
            assert [first.count, second.count] = [1, 2] and first.linked and not own.value
            """)
        .prints("");
  }

  @Test
  void aStaticLibraryKeepsItsOwnModulesPrivateAndExportsVariables() {
    new Rig(directory)
        .cc("-fPIC -DCODE_MODULE_PREFIX=probe -c probe.c && ar rc probe.a probe.o")
        .build(
            "outer",
            """
            link "bare.c" as bare
            link "probe.a" as probe
            emit Count {} to bare get count
            emit Usage {} to probe get usage
            export let seen = [bare.zone, count, usage._class]
            """,
            "-t",
            "static",
            "-o",
            "outer.a")
        .run(
            """
            link "bare.c" as bare
            link "probe.a" as probe
            emit Count {} to bare
            link "outer.a" as outer
            assert outer = { seen = ["north", 1, "Usage"] }
            """)
        .prints("");
  }

  @Test
  void aFailureInAStaticLibrarysTopLevelIsFatal() {
    new Rig(directory)
        .build("bad", "assert 1 = 2\n", "-t", "static", "-o", "bad.a")
        .run("link \"bad.a\" as bad\nemit Any {} to bad\n")
        .failsWith("error: assertion failed", "bad.code:1:");
  }
}
