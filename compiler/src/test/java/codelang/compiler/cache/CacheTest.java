package codelang.compiler.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.cli.Running;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class CacheTest {
  private static final long ROOMY = 1 << 20;
  private static final byte[] CONTENT = "an object file".getBytes(UTF_8);

  @TempDir private Path directory;

  private static String key(int number) {
    return new Key().add(String.valueOf(number)).name();
  }

  private Path file(int number) {
    return directory.resolve("objects").resolve(key(number));
  }

  @Test
  void partsOfAKeyDoNotRunTogether() {
    assertThat(new Key().add("ab").add("c").name())
        .isNotEqualTo(new Key().add("a").add("bc").name());
  }

  @Test
  void anyDamageIsAMiss() throws IOException {
    try (Cache cache = Cache.open(directory, ROOMY)) {
      cache.put(key(1), CONTENT);
      assertThat(cache.get(key(1))).hasValue(CONTENT);
      byte[] whole = Files.readAllBytes(file(1));
      Files.write(file(2), whole);
      assertThat(cache.get(key(2))).isEmpty();
      for (int i = 0; i < whole.length; i++) {
        Files.write(file(1), Arrays.copyOf(whole, i));
        assertThat(cache.get(key(1))).isEmpty();
        byte[] flipped = whole.clone();
        flipped[i] ^= 1;
        Files.write(file(1), flipped);
        assertThat(cache.get(key(1))).isEmpty();
      }
    }
  }

  @Test
  void theEntriesUnusedForLongestAreEvicted() throws IOException {
    try (Cache cache = Cache.open(directory, ROOMY)) {
      for (int i = 0; i < 10; i++) {
        cache.put(key(i), new byte[996]);
        Files.setLastModifiedTime(file(i), FileTime.fromMillis(1000L * (i + 1)));
      }
    }
    try (Cache cache = Cache.open(directory, 10_000)) {
      assertThat(cache.get(key(0))).isPresent();
      cache.put(key(10), new byte[996]);
    }
    assertThat(IntStream.rangeClosed(0, 10).filter(i -> !Files.exists(file(i))))
        .containsExactly(1, 2);
  }

  @Test
  void itIsPrivateAndUnusedIfOthersCanWriteToIt() throws IOException {
    Path fresh = directory.resolve("fresh");
    try (Cache cache = Cache.open(fresh, ROOMY)) {
      cache.put(key(1), CONTENT);
    }
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(fresh)))
        .isEqualTo("rwx------");
    Files.setPosixFilePermissions(fresh, PosixFilePermissions.fromString("rwxrwxrwx"));
    try (Cache cache = Cache.open(fresh, ROOMY)) {
      assertThat(cache.get(key(1))).isEmpty();
    }
  }

  @Test
  void cleanRemovesOnlyTheCompilersOwnFiles() {
    Workspace ws = new Workspace(directory).with("CODE_CACHE_DIR", "cache");
    ws.write("cache/notes", "mine").write("cache/objects/main.o", "mine");
    try (Cache cache = Cache.open(ws.path("cache"), ROOMY)) {
      cache.put(key(1), new byte[300_000]);
    }
    ws.code("cache").prints(ws.path("cache") + ": 1 entries, 0.3 MB\n");
    ws.code("cache", "clean").prints("");
    ws.code("cache").prints(ws.path("cache") + ": 0 entries, 0.0 MB\n");
    assertThat(ws.read("cache/notes") + ws.read("cache/objects/main.o")).isEqualTo("minemine");
  }

  @Test
  void aFileThatChangedDuringTheBuildIsNotVouchedFor() throws IOException {
    Path source = directory.resolve("main.code");
    var during = new Survey();
    Files.writeString(source, "");
    assertThat(new Survey().confirms(during.facts(List.of(source)).text())).isFalse();
    Running.await("a tick", () -> Stamp.of(source).orElseThrow().settledBy(Instant.now()));
    assertThat(new Survey().confirms(new Survey().facts(List.of(source)).text())).isTrue();

    Files.delete(source);
    var deleted = new Survey();
    deleted.noteRead(List.of(source));
    assertThat(new Survey().confirms(deleted.facts(List.of(source)).text())).isFalse();
  }

  @Test
  void aBuildThatEndsLeavesTheLocksOfOthersInItsJvm() throws IOException {
    Path file = directory.resolve("lock");
    try (Locks staying = Locks.open(file);
        Locks.Held held = staying.acquire("name")) {
      Locks.open(file).close();
      String inode = ":" + Files.getAttribute(file, "unix:ino") + " ";
      assertThat(held).isNotNull();
      assertThat(Files.readString(Path.of("/proc/locks"))).contains(inode);
    }
  }
}
