package codelang.compiler.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.cache.SafeFiles;
import codelang.harness.Mutator;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import codelang.loader.Lock;
import codelang.loader.SearchSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A damaged manifest or lock is obeyed or refused in plain words, and harms no other file. */
class DamagedManifestsTest {
  private static final String LOCK = ".code/lock.json";
  private static final String EMPTY_LOCK = "{\"modules\": {}}";

  /** Stands for the release's URL while a lock is damaged, so that no mutant leads elsewhere. */
  private static final String SOURCE = "SOURCE";

  private static final String MANIFEST =
      """
      {"name":"ntfy","version":"1.0","abi_version":1,"handlers":["Config","Send"],"setup":"Config",\
      "capabilities":{"schema_version":1,"effects":null},"platforms":{\
      "%1$s":{"asset":"ntfy.so","sha256":"%2$s"},\
      "%1$s-static":{"asset":"ntfy.a","sha256":"%2$s","link":["-lz"]}}}"""
          .formatted(SearchSettings.platform(), Lock.sha256("bytes".getBytes(UTF_8)));

  private final Mutator mutator =
      new Mutator(
          "null",
          "true",
          "1e999",
          "-1",
          "[]",
          "{}",
          "\"\"",
          "\"",
          ",",
          "..",
          "../",
          "/",
          "%",
          " ",
          "\\u0000",
          "\\ud800",
          "\\n",
          "é",
          "\uFEFF",
          "x".repeat(300),
          "[".repeat(5000));

  private Workspace home;
  private Workspace ws;
  private String release;

  @BeforeEach
  void publish(@TempDir Path directory) {
    home = new Workspace(directory).write("ntfy.json", MANIFEST);
    home.write("ntfy.so", "bytes").write("ntfy.a", "bytes");
    release = home.path("ntfy.json").toUri().toString();
    ws = home.with("CODE_MODULE_RELEASE", release).in("project");
    ws.write("main.code", "link \"ntfy.so\" as ntfy\n").write(LOCK, EMPTY_LOCK);
  }

  @Test
  void aManifestIsInstalledWholeOrNotAtAll() {
    double installed = mutator.check(400, List.of(MANIFEST), this::installs);
    assertThat(installed).isBetween(0.01, 0.9);
  }

  private boolean installs(String manifest) throws IOException {
    home.write("ntfy.json", manifest);
    startWith(EMPTY_LOCK);
    if (!succeeds("install", "ntfy")) {
      assertThat(ws.read(LOCK)).isEqualTo(EMPTY_LOCK);
      assertThat(files()).noneMatch(file -> file.startsWith("project/.code/modules/ntfy"));
      return false;
    }
    assertThat(ws.code("install").succeeds().out()).endsWith(" is up to date\n");
    assertNoStrayFiles();
    return true;
  }

  @Test
  void everyCommandReadsALockOrRefusesIt() {
    ws.code("install", "ntfy").succeeds();
    String lock = ws.read(LOCK).replace(release, SOURCE).replaceAll("\\s", "");
    double restored =
        mutator.check(400, List.of(lock), mutant -> restores(mutant.replace(SOURCE, release)));
    assertThat(restored).isBetween(0.01, 0.9);
  }

  private boolean restores(String lock) throws IOException {
    startWith(lock);
    boolean restored = succeeds("install");
    succeeds("list");
    succeeds("handlers");
    assertThat(ws.read(LOCK)).isEqualTo(lock);
    succeeds("uninstall", "ntfy");
    assertNoStrayFiles();
    return restored;
  }

  private void startWith(String lock) throws IOException {
    SafeFiles.delete(ws.path(".code"));
    ws.write(LOCK, lock);
  }

  private boolean succeeds(String... command) {
    Outcome outcome = ws.code(command);
    if (outcome.status() != 0) {
      assertThat(outcome.failsWith("error: ").err()).doesNotContain("Exception", "java.", "gson");
    }
    return outcome.status() == 0;
  }

  private void assertNoStrayFiles() throws IOException {
    assertThat(files().stream().filter(file -> !file.matches("(project/)?\\.code/modules/.*")))
        .containsExactlyInAnyOrder(
            "ntfy.json", "ntfy.so", "ntfy.a", "project/main.code", "project/" + LOCK);
  }

  private List<String> files() throws IOException {
    Path root = home.path("");
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile).map(file -> "" + root.relativize(file)).toList();
    }
  }
}
