package codelang.compiler.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.library.Transcript.Exchange;
import codelang.harness.Workspace;
import codelang.loader.bundled.BundledModules;
import codelang.loader.bundled.Field;
import codelang.loader.bundled.Particle;
import codelang.loader.bundled.Promise;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each particle's answers and failures, under the sanitizers. */
final class TranscriptsTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path directory) throws IOException {
    workspace =
        new Workspace(directory).sanitized().with("HERE", directory.toRealPath().toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"math", "arrays", "strings", "objects", "bytes", "timer", "http_server"})
  void moduleThatNeedsNoSetting(String module) throws IOException {
    Transcript.of(module).verify(Libraries.needing(workspace, module), "");
  }

  @Test
  void env() throws IOException {
    Workspace set = workspace.with("COUNT", " -0 ").with("FLAG", "yes\n").with("EMPTY", "");
    // The shell spells the accent, which Java would pass on in the encoding of its own locale.
    set.write("start", "TEXT=\"$(printf 'b=\\303\\251 ')\" exec \"$@\"\n");
    set.write("latin1.env", "A=é".getBytes(ISO_8859_1))
        .write("empty.env", "")
        .write("cr.env", "# Ports\rA=1\rB='2'\rC=3\nD=4\r")
        .write(
            "saved.env",
            "\uFEFFFIRST = ' a=b # c '\r\nPORT=81\r\n # NO=1\r\nbare\r\n\r\n"
                + "export ODD=\"x'\r\nQ='\r\nPORT=\"82\"\r\nLAST=$PORT");
    Transcript.of("env")
        .verifyThrough(set, "", "sh", "start", "./program", "--flag", "two words", "");
  }

  @Test
  void console() throws IOException {
    workspace
        .write("latin1.txt", "café\nno newline".getBytes(ISO_8859_1))
        .write("only-a-mark.txt", "\uFEFF")
        .write("marked.bin", "\uFEFFab\ncd")
        .write("utf16.txt", ("x".repeat(32766) + "🐟\r\né").getBytes(UTF_16))
        .write("long.txt", "x".repeat(65535) + "\r\nend");
    Transcript.of("console").verify(workspace, "\uFEFFone\r\n\ntwo\r\rx\nthree\nrest\r\nlast");
  }

  @Test
  void fs() throws IOException {
    workspace
        .write("base/latin1.txt", "café".getBytes(ISO_8859_1))
        .write("base/secret.txt", "old")
        .write("kept/file", "kept")
        .shell(
            """
            set -e; cd base; chmod 640 secret.txt; mkfifo pipe; mkdir tree docs
            ln latin1.txt docs/twin
            ln -s docs inside; ln -s .. out; ln -s ../planted dangling; ln -s loop loop
            ln -s "$HERE/kept" tree/escape
            """)
        .succeeds();

    Transcript.of("fs").verify(workspace, "");

    assertThat(Files.getPosixFilePermissions(workspace.path("base/secret.txt")))
        .isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
    workspace
        .exec("env", "LC_ALL=C", "ls", "-A", "base")
        .prints("dangling\ndocs\nlatin1.txt\nlogs\nloop\nout\npipe\nsecret.txt\n");
    assertThat(workspace.path("planted")).doesNotExist();
  }

  @Test
  void jsonStore() throws IOException {
    workspace
        .in("store")
        .copy("compiler/src/test/resources/library/stored")
        .write("edited.json", "\uFEFF{\r\n  \"a\": 1\r\n}\r\n")
        .write("broken.json", "[1,\n");

    Transcript.of("json_store").verify(workspace, "");

    assertThat(workspace.path("store/again.json"))
        .hasSameBinaryContentAs(Transcript.DIRECTORY.resolve("stored/user@host.v-1_a.json"));
  }

  @Test
  void process() throws IOException {
    workspace.write("tools/greet", "#!/bin/sh\necho hello\n").write("tools/plain", "");
    workspace
        .in("scripts")
        .write("crlf", "#!/bin/sh\r\n")
        .write("marked", "\uFEFF#!/bin/sh\n")
        .write("wide", "#!/bin/sh\n".getBytes(UTF_16))
        .write("bare", "echo hello\n")
        .write("orphan", "#!/no/such/shell\n");
    workspace.shell("chmod +x tools/greet scripts/*").succeeds();
    Transcript.of("process").verify(workspace, "");
  }

  static Stream<String> transcribedModules() {
    return BundledModules.NAMES.stream()
        .filter(name -> Files.exists(Transcript.DIRECTORY.resolve(name + ".transcript")));
  }

  @ParameterizedTest
  @MethodSource("transcribedModules")
  void transcriptLeavesNoParticleOut(String module) throws IOException {
    List<Exchange> exchanges = Transcript.of(module).exchanges();
    for (Particle particle : new BundledModules().get(module).particles()) {
      List<Boolean> failures =
          exchanges.stream()
              .filter(exchange -> exchange.className().equals(particle.className()))
              .map(Exchange::fails)
              .toList();
      if (!particle.className().equals("Exit")) { // It never answers; see EffectsTest.
        assertThat(failures).as("%s has an answer", particle.className()).contains(false);
      }
      if (particle.fields().stream().anyMatch(TranscriptsTest::canBeWrong)) {
        assertThat(failures).as("%s has a failure", particle.className()).contains(true);
      }
    }
  }

  private static boolean canBeWrong(Field field) {
    return field.presence() != Field.Presence.LENIENT && field.type() != Promise.Kind.ANY;
  }
}
