package codelang.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import codelang.loader.LinkTarget.Archive;
import codelang.loader.LinkTarget.Bundled;
import codelang.loader.LinkTarget.CSource;
import codelang.loader.LinkTarget.SharedLibrary;
import codelang.loader.LinkTarget.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinkSearchTest {
  private static final String EMPTY_SHA256 =
      "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
  private static final String ASSET = "geo-" + SearchSettings.platform() + ".so";
  private static final String GEO =
      "uint geo_code_module_abi_version; uint geo_code_module_dispatch; uint geo_code_module_vars;";

  @TempDir Path root;
  private final Inputs inputs = new Inputs();
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void makeProject() throws IOException {
    root = root.toRealPath();
    Files.createDirectories(root.resolve("app/.code"));
    Files.createDirectories(root.resolve("app/src"));
    environment.putAll(Map.of("HOME", "home", "CODE_MODULE_PATH", ":first::second"));
  }

  private LinkTarget find(String reference, LinkMode mode) throws LinkException {
    return new LinkSearch(new SearchSettings(environment, mode, root), "fs"::equals, inputs)
        .find(reference, root.resolve("app/src/main.code"));
  }

  private LinkTarget find(String reference) throws LinkException {
    return find(reference, LinkMode.STATIC);
  }

  private void assertRefused(String reference, String... parts) {
    assertThatThrownBy(() -> find(reference))
        .isInstanceOf(LinkException.class)
        .hasMessageContainingAll(parts);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    return Files.writeString(root.resolve(name), text);
  }

  private void lock(String sha256) throws IOException {
    write(
        "app/.code/lock.json",
        "\uFEFF{\"modules\": {\"geo\": {\"name\": \"geo\", \"version\": \"1.0\", \"asset\": \""
            + ASSET
            + "\", \"sha256\": \""
            + sha256
            + "\", \"later\": []}}}\r\n");
  }

  private Path archive(String name, String arFlags, String source) throws Exception {
    write("app/src/m.c", "typedef unsigned uint;" + source);
    String script = "cc -c m.c && rm -f \"$1\" && ar \"$0\" \"$1\" m.o";
    Path directory = root.resolve("app/src");
    var builder = new ProcessBuilder("sh", "-c", script, arFlags, name);
    assertThat(builder.directory(directory.toFile()).start().waitFor()).isZero();
    return directory.resolve(name);
  }

  @Test
  void aNearerRootWins() throws Exception {
    for (String place :
        List.of("home/.code/modules", "second", "first", "app/.code/modules", "app/src")) {
      Path source = write(place + "/util.code", "");
      Path library = write(place + "/m.so", "");
      Path c = write(place + "/m.cpp", "");
      assertThat(List.of(find("util"), find("m.so"), find("m.cpp")))
          .containsExactly(
              new SourceFile(source), new SharedLibrary(library), new CSource(c, null));
    }
    Path exact = write("app/src/util", "");
    assertThat(find("util")).isEqualTo(new SourceFile(exact));
  }

  @Test
  void everyCandidateIsRecorded() throws Exception {
    Path real = write("elsewhere/real.code", "");
    Files.createDirectories(root.resolve("app/src/util"));
    Path alias = Files.createSymbolicLink(root.resolve("app/src/util.code"), real);
    assertThat(find("util")).isEqualTo(new SourceFile(real));
    assertThat(inputs.read()).containsExactly(alias, real);
    assertThat(inputs.absent()).containsExactly(root.resolve("app/src/util"));
    assertThat(inputs.absentDirectories()).containsExactly(root.resolve("app/src/.code"));
  }

  @Test
  void aBundledModuleIsWhatNoFileAnswers() throws Exception {
    for (String reference : List.of("fs", "fs.so", "fs.a", "native_modules/fs.so")) {
      assertThat(find(reference)).isEqualTo(new Bundled("fs"));
    }
    assertRefused("lib/fs", "cannot resolve module 'lib/fs'");
    Path library = write("app/src/fs.so", "");
    assertThat(find("fs.so")).isEqualTo(new SharedLibrary(library));
    Path source = write("first/fs.code", "");
    assertThat(find("fs")).isEqualTo(new SourceFile(source));
  }

  @Test
  void whatCannotBeLinkedIsExplained() {
    assertRefused(
        "absent",
        "cannot resolve module 'absent' from 'R/app/src/main.code' (looked in: 'R/app/src',"
            .concat(" 'R/app/.code/modules', 'R/first', 'R/second', 'R/home/.code/modules')")
            .replace("R/", root + "/"));
    assertRefused("m.wasm", "WebAssembly");
    assertRefused("a\0b", "cannot be a file name");
  }

  @Test
  void aNameMeansTheArchiveOrTheSharedLibraryOfThisPlatform() throws Exception {
    Path plain = write("app/src/geo.so", "");
    assertRefused("geo", "--link dynamic");
    assertThat(find("geo", LinkMode.DYNAMIC)).isEqualTo(new SharedLibrary(plain));
    Path published = write("second/" + ASSET, "");
    assertThat(find("geo", LinkMode.DYNAMIC)).isEqualTo(new SharedLibrary(published));
    Path archive = archive("geo.a", "rc", GEO);
    assertThat(((Archive) find("geo")).path()).isEqualTo(archive);
  }

  @Test
  void theFlagBeatsTheVariableWhichBeatsTheTarget() throws Exception {
    Map<String, String> dynamic = Map.of("CODE_LINK", "dynamic");
    assertThat(LinkMode.choose(null, Map.of(), false)).isEqualTo(LinkMode.STATIC);
    assertThat(LinkMode.choose(null, Map.of(), true)).isEqualTo(LinkMode.DYNAMIC);
    assertThat(LinkMode.choose(null, dynamic, false)).isEqualTo(LinkMode.DYNAMIC);
    assertThat(LinkMode.choose("static", dynamic, true)).isEqualTo(LinkMode.STATIC);
    assertThatThrownBy(() -> LinkMode.choose("both", dynamic, true)).hasMessageContaining("--link");
  }

  @Test
  void theLockPointsAtAnInstalledFileAndPinsIt() throws Exception {
    lock(EMPTY_SHA256.toUpperCase(Locale.ROOT));
    write("first/geo.so", "comes after the lock");
    Path global = write("home/.code/modules/geo/1.0/" + ASSET, "");
    assertThat(List.of(find("geo.so"), find("x/" + ASSET), find("geo", LinkMode.DYNAMIC)))
        .containsOnly(new SharedLibrary(global));

    Files.move(archive("m.a", "rc", GEO), global.resolveSibling(ASSET.replace(".so", ".a")));
    assertThat(((Archive) find("geo")).prefix()).isEqualTo("geo");

    Path changed = write("app/.code/modules/geo/1.0/" + ASSET, "changed");
    for (String reference : List.of("geo.so", "geo/1.0/" + ASSET)) {
      assertRefused(reference, "refusing to load '" + changed + "': it does not match the sha256");
    }
    Path unpinned = write("app/src/geo.so", "not checked");
    assertThat(find("geo.so")).isEqualTo(new SharedLibrary(unpinned));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[]",
        "{",
        "{modules: {}}",
        "{\"modules\": {}} x",
        "{\"modules\": {\"a\": {}}}"
      })
  void aMalformedLockIsRefused(String text) throws Exception {
    Path lock = write("app/.code/lock.json", text);
    assertRefused("geo.so", "malformed lockfile '" + lock + "': ");
  }

  @Test
  void anArchiveIsReadWithNm() throws Exception {
    String undefined = "extern uint z_code_module_dispatch; uint *p = &z_code_module_dispatch;";
    Path path = archive("m.a", "rcT", GEO + undefined + "static uint s_code_module_dispatch;");
    write("app/src/m.a.libs", "-lz\r\n\n -L/my dir \n");
    Archive archive = (Archive) find("m.a");
    assertThat(archive.prefix()).isEqualTo("geo");
    assertThat(archive.exports())
        .containsOnly(ModuleExport.ABI_VERSION, ModuleExport.DISPATCH, ModuleExport.VARS);
    assertThat(archive.libraries()).containsExactly("-lz", "-L/my dir");
    assertThat(inputs.read()).contains(path, path.resolveSibling("m.o"));
  }

  @Test
  void anArchiveNeedsExactlyOnePrefix() throws Exception {
    archive("m.a", "rc", "uint code_module_dispatch; uint _code_module_dispatch;");
    assertRefused("m.a", "no symbol ending in '_code_module_dispatch' found");
    archive("m.a", "rc", GEO + "uint a_code_module_dispatch;");
    assertRefused("m.a", "more than one", "(a_code_module_dispatch, geo_code_module_dispatch)");
    archive("m.a", "rc", "uint a_code_module_dispatch;");
    assertRefused("m.a", "missing 'a_code_module_abi_version'");
    environment.put("NM", "no-such-nm --flag");
    assertRefused("m.a", "cannot read symbols of", "no-such-nm");
    environment.remove("NM");
    write("app/src/m.a", "not an archive");
    assertRefused("m.a", "cannot read symbols of");
  }

  @Test
  void aPrefixComesFromDefinitionsAloneAndKeepsItsUnderscore() throws Exception {
    String listing =
        """
        lib.a[x_code_module_dispatch T 0.o]:
        _geo_code_module_dispatch T 0 0
        _geo_code_module_abi_version T 10 0
        _weak_code_module_dispatch w
        """;
    assertThat(new SymbolTable(listing).prefix(root)).isEqualTo("_geo");
  }

  @Test
  void aCFilesFlagsAreTheCommentsBeforeItsCode() throws Exception {
    Path file =
        write(
            "c/m.c",
            """
            /* A licence.
             * // cflags: -no */
            // cflags: -Iinc -I /abs "-DA=b c" -DQ=\\"x\\"

            //pkgconfig: zlib sqlite3
            // ldflags: -L. -lfoo lib/libbar.a
            int x;
            // cflags: -late
            """);
    assertThat(SourceFlags.read(file))
        .isEqualTo(
            new SourceFlags(
                List.of("-I" + root + "/c/inc", "-I", "/abs", "-DA=b c", "-DQ=\"x\""),
                List.of("zlib", "sqlite3"),
                List.of(root.resolve("c/lib/libbar.a")),
                List.of("-L" + root + "/c/.", "-lfoo")));
  }

  @Test
  void saysWhyAFileCannotBeRead() {
    assertThatThrownBy(() -> SourceFlags.read(root.resolve("gone.c")))
        .hasMessageEndingWith("gone.c': no such file or directory");
  }
}
