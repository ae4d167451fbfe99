package codelang.compiler.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import codelang.loader.Lock;
import codelang.loader.SearchSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code install}, {@code uninstall} and {@code list}, against a release on this machine. */
class InstallerTest {
  private static final String PLATFORM = SearchSettings.platform();
  private static final String FILES = "/releases/download/v1/";

  @AutoClose private final ReleaseServer server = new ReleaseServer();
  private Workspace home;
  private Workspace ws;

  InstallerTest() throws IOException {}

  @BeforeEach
  void setUp(@TempDir Path directory) {
    home = new Workspace(directory).with("CODE_MODULE_RELEASE", server.url("/releases/tag/v1"));
    ws = home.in("project").write(".code/lock.json", "{\"modules\": {}}");
  }

  private static String digest(String content) {
    return Lock.sha256(content.getBytes(UTF_8));
  }

  /** Publishes {@code ntfy}, whose two files hold their kind and version. Returns the manifest. */
  private String publish(String version) {
    String manifest =
        """
        {"name": "ntfy", "version": "%s", "abi_version": 2, "handlers": ["Config", "Send"],
         "setup": "Config", "capabilities": {"schema_version": 1, "effects": null}, "platforms": {
          "%s": {"asset": "ntfy-p.so", "sha256": "%s"},
          "%2$s-static": {"asset": "ntfy-p.a", "sha256": "%s", "link": ["-lz", "-pthread"]}}}
        """
            .formatted(version, PLATFORM, digest("so" + version), digest("a" + version));
    server.serve(FILES + "ntfy.json", manifest);
    server.redirect(FILES + "ntfy-p.so", "/elsewhere");
    server.serve("/elsewhere", "so" + version);
    server.serve(FILES + "ntfy-p.a", "a" + version);
    return manifest;
  }

  /** Every path under the home directory, and every file's content. */
  private String snapshot() {
    return home.shell("find . | sort; find . -type f | sort | xargs cat").succeeds().out();
  }

  private void changesNothing(List<String> command, String... message) {
    String before = snapshot();
    ws.code(command.toArray(String[]::new)).failsWith(message);
    assertThat(snapshot()).isEqualTo(before);
  }

  @Test
  void aPublishedModuleIsPinnedBesideWhatOtherToolsKeep() {
    publish("1.0");
    ws.write(".code/lock.json", "{\"genes\": {\"a\": 1.50, \"b\": \"<é>\"}, \"modules\": {}}")
        .in("deep/below")
        .code("install", "ntfy")
        .prints(
            """
            installed ntfy@1.0 (sha256 %s)
              %s
            link it with:  link "ntfy.so" as <alias>
            """
                .formatted(digest("so1.0"), ws.path(".code/modules/ntfy/1.0/ntfy-p.so")));
    assertThat(ws.read(".code/modules/ntfy/1.0/ntfy-p.so")).isEqualTo("so1.0");
    assertThat(ws.read(".code/modules/ntfy/1.0/ntfy-p.a.libs")).isEqualTo("-lz\n-pthread\n");
    assertThat(ws.read(".code/lock.json"))
        .isEqualTo(
            """
            {
              "genes": {
                "a": 1.50,
                "b": "<é>"
              },
              "modules": {
                "ntfy": {
                  "name": "ntfy",
                  "version": "1.0",
                  "source": "%s",
                  "asset": "ntfy-p.so",
                  "sha256": "%s",
                  "handlers": [
                    "Config",
                    "Send"
                  ],
                  "setup": "Config",
                  "capabilities": {
                    "schema_version": 1,
                    "effects": null
                  },
                  "global": false,
                  "static_archive": {
                    "asset": "ntfy-p.a",
                    "sha256": "%s",
                    "link": [
                      "-lz",
                      "-pthread"
                    ]
                  }
                }
              }
            }
            """
                .formatted(server.url("/releases/tag/v1"), digest("so1.0"), digest("a1.0")));
    ws.write(".code/modules/ntfy/1.0/ntfy-p.a", "altered")
        .write("main.code", "link \".code/modules/ntfy/1.0/ntfy-p.a\" as m\n")
        .code("build")
        .failsWith("does not match the sha256");
  }

  @Test
  void aBundledModuleIsAMarkerThatLinksUnderAnyName(@TempDir Path fresh) {
    Workspace project = new Workspace(fresh).with("HOME", fresh + "/home");
    project.with("CODE_COMPAT_VERSION", "2.13.5").code("install", "env").succeeds();
    String marker = ".code/modules/env/2.13.5/env-" + PLATFORM + ".so";
    assertThat(project.read(marker)).isEqualTo("code-bundled-module env\n");
    assertThat(project.read(".code/lock.json")).contains("\"source\": \"bundled\"", "\"Require\"");
    project.shell("cp " + marker + " settings.so").succeeds();
    project
        .run(
            """
            link "env.so" as env
            link "settings.so" as settings
            emit Get { name = "HOME" } to env get first
            emit Get { name = "HOME" } to settings get second
            assert first.found and first = second
            """)
        .prints("");
    project.code("install", "fs").succeeds();
    assertThat(project.read(".code/lock.json")).contains("\"setup\": \"Config\"");
    project.code("install", "fs", "--platform", "riscv").failsWith("has no artifact for riscv");
    project.write("settings.so", "code-bundled-module newer\n").code("build").failsWith("'newer'");
  }

  @Test
  void anUpgradeRemovesTheOldVersion() {
    publish("1.0");
    ws.code("install", "ntfy").succeeds();
    publish("1.1");
    ws.code("install", server.url(FILES + "ntfy.json")).succeeds();
    ws.shell("ls .code/modules/ntfy").prints("1.1\n");
  }

  @Test
  void aPinnedFileThatIsMissingIsSaidToBe() {
    publish("1.0");
    ws.code("install", "ntfy").succeeds();
    ws.shell("rm .code/modules/ntfy/1.0/*").succeeds();
    assertThat(ws.code("list").out()).startsWith("installed:\n  ntfy@1.0 (bytes missing)\n");
    for (String link : List.of("ntfy", "ntfy.so")) {
      ws.write("main.code", "link \"" + link + "\" as n\n");
      ws.code("build").failsWith("cannot resolve module", "run `code install`");
    }
    ws.write("main.code", "link \"other.so\" as n\n");
    assertThat(ws.code("build").failsWith("cannot resolve module").err())
        .doesNotContain("install`");
  }

  @Test
  void listAndUninstallKnowBothPlaces() {
    assertThat(ws.code("list").succeeds().out())
        .startsWith("installed:\n  (none)\navailable:\n")
        .contains("\n  math@2.14.0\n", "\n  ntfy@2.14.0\n");
    publish("1.0");
    ws.code("install", "ntfy", "--global").succeeds();
    ws.code("install", "math").succeeds();
    ws.shell("rm -r .code/modules/math").succeeds();
    assertThat(ws.code("list").out())
        .startsWith("installed:\n  math@2.14.0 (bytes missing)\n  ntfy@1.0 [global]\navailable:");
    ws.code("uninstall", "ntfy").prints("removed " + home.path(".code/modules/ntfy/1.0") + "\n");
    assertThat(home.path(".code/modules/ntfy")).doesNotExist();
    assertThat(ws.code("uninstall", "ntfy").succeeds().out())
        .startsWith("'ntfy' is not in the lockfile");
    assertThat(ws.read(".code/lock.json")).contains("math").doesNotContain("ntfy");
  }

  @Test
  void aReleaseMayBeFilesOnThisMachine() {
    String manifest = publish("1.0");
    home.write("releases/download/v1/ntfy.json", manifest)
        .write("releases/download/v1/ntfy-p.so", "so1.0")
        .write("releases/download/v1/ntfy-p.a", "a1.0");
    ws.with("CODE_MODULE_RELEASE", home.path("releases/tag/v1").toUri().toString())
        .code("install", "ntfy")
        .succeeds();
    assertThat(ws.read(".code/modules/ntfy/1.0/ntfy-p.a")).isEqualTo("a1.0");
  }

  @Test
  void aBareInstallRestoresByTheLocksDigests() {
    publish("1.0");
    ws.code("install", "ntfy").succeeds();
    ws.code("install", "uuid").succeeds();
    String whole = snapshot();
    ws.shell("cd .code/modules; rm -r uuid ntfy/1.0/*.libs; echo x >ntfy/1.0/ntfy-p.so").succeeds();
    ws.code("install").prints("restored ntfy@1.0\nrestored uuid@2.14.0\n");
    assertThat(snapshot()).isEqualTo(whole);

    publish("1.1");
    ws.shell("cd .code/modules; rm -r uuid ntfy").succeeds();
    assertThat(ws.code("install").failsWith("sha256 mismatch for 'ntfy@1.0'").out())
        .isEqualTo("restored uuid@2.14.0\n");
    assertThat(ws.path(".code/modules/ntfy")).doesNotExist();
  }

  @Test
  void aFailedDownloadChangesNothing() {
    List<String> install = List.of("install", "ntfy");
    changesNothing(install, "error: failed to fetch '" + server.url(FILES), "HTTP 404");
    publish("1.0");
    ws.code("install", "ntfy").succeeds();
    publish("1.1");
    server.promise(FILES + "ntfy-p.a", 4, "a1".getBytes(UTF_8), /* hangsUp= */ true);
    changesNothing(install, "error: failed to download '", "ended before the file did");
    server.serve(FILES + "ntfy-p.a", "a6.6");
    changesNothing(install, "error: sha256 mismatch for 'ntfy@1.1'");
    server.redirect(FILES + "ntfy-p.a", home.write("a", "a1.1").path("a").toUri().toString());
    changesNothing(install, "is not an http or https URL");
    server.redirect(FILES + "ntfy-p.a", "ntfy-p.a");
    changesNothing(install, "more than 10 redirects");
    changesNothing(List.of("install", "ntfy", "--platform", "wasm32"), "for wasm32", PLATFORM);
    changesNothing(List.of("install", "../ntfy"), "error: unknown module '../ntfy'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "name": "ntfy"   | "name": "../ntfy"   | malformed module manifest: 'name'
          "name": "ntfy"   | "name": "mqtt"      | says it is 'mqtt', not 'ntfy'
          "version": "1.0" | "version": ".."     | malformed module manifest: 'version'
          "ntfy-p.so"      | "../../../../up.so" | malformed module manifest: 'asset'
          "ntfy-p.so"      | "ntfy-p.a"          | two files
          "sha256": "      | "sha256": "0        | malformed module manifest: 'sha256'
          "-lz"            | "-Wl,-Map=x"        | malformed module manifest: 'link'
          "abi_version": 2 | "abi_version": "2"  | malformed module manifest: 'abi_version'
          "platforms": {   | "platforms": [      | malformed module manifest: it is not valid JSON
          """)
  void aBadManifestChangesNothing(String good, String bad, String message) {
    server.serve(FILES + "ntfy.json", publish("1.0").replace(good, bad));
    changesNothing(List.of("install", "ntfy"), message);
  }

  @Test
  void aLockOrALinkThatLeadsElsewhereChangesNothing() throws IOException {
    publish("1.0");
    ws.code("install", "ntfy").succeeds();
    String lock = ws.read(".code/lock.json");
    home.write("precious/1.0/file", "kept");
    var commands =
        List.of(List.of("install"), List.of("install", "ntfy"), List.of("uninstall", "ntfy"));
    for (String bad : List.of(lock.replace("\"1.0\"", "\"../../../../precious\""), "{")) {
      ws.write(".code/lock.json", bad);
      commands.forEach(command -> changesNothing(command, "error: malformed lockfile"));
    }
    ws.write(".code/lock.json", lock).shell("rm -r .code/modules/ntfy").succeeds();
    Files.createSymbolicLink(ws.path(".code/modules/ntfy"), home.path("precious"));
    commands.forEach(command -> changesNothing(command, "is a symbolic link"));
  }

  @Test
  void installationsSideBySideAllCount() {
    List<String> names = List.of("arrays", "csv", "fs", "json", "math", "time");
    names.parallelStream().forEach(name -> ws.code("install", name).succeeds());
    assertThat(ws.code("list").out().lines().skip(1).limit(names.size()))
        .containsExactlyElementsOf(names.stream().map(name -> "  " + name + "@2.14.0").toList());
  }

  @ParameterizedTest
  @CsvSource({"install a b", "install a --platform", "install --global", "uninstall", "list a"})
  void wrongArgumentsShowTheUsage(String line) {
    changesNothing(List.of(line.split(" ")), "usage: code " + line.split(" ", -1)[0]);
  }
}
