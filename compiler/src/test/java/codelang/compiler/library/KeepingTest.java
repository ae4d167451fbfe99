package codelang.compiler.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files and streams come through as they were, or the program is told. */
final class KeepingTest {
  private static final String REWRITE =
      """
      link "fs" as fs
      link "env" as env
      emit Config { base_path = "data" } to fs
      emit Args to env get { value as paths }
      loop path over paths
          emit WriteFile { path = path, content = "new" } to fs get written
          assert written ∈ WriteResult
      """;

  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path directory) {
    workspace = new Workspace(directory).sanitized();
  }

  @Test
  void aReplacedFileKeepsItsAccessListAndAttributes() throws IOException {
    workspace.needs("setfacl").write("data/listed", "old").write("data/plain", "old");
    Files.setAttribute(workspace.path("data/listed"), "user:origin", new byte[] {1, 2});
    String before =
        workspace
            .shell(
                "chmod 600 data/listed && setfacl -m u:1234:rw data/listed"
                    + " && setfacl -d -m u:4321:rw data && getfacl data/*")
            .succeeds()
            .out();

    workspace.build(REWRITE).shell("./program listed plain && getfacl data/*").prints(before);

    assertThat(workspace.read("data/listed")).isEqualTo("new");
    assertThat(Files.getAttribute(workspace.path("data/listed"), "user:origin"))
        .isEqualTo(new byte[] {1, 2});
  }

  @Test
  void aKilledWriteLeavesNothingThatTheNextDoesNotRemove() {
    workspace
        .with("CFLAGS", "")
        .write("data/file", "old")
        .write(
            "kill.c",
            """
            #include <signal.h>
            int CALL(void) { return raise(SIGKILL); }
            """)
        .build(REWRITE)
        .shell(
            """
            for call in fsync rename; do cc -shared -fPIC -DCALL=$call kill.c -o $call.so; done
            killed() { LD_PRELOAD=./$1.so ./program file; cat data/file; ls -A data | wc -l; }
            { killed fsync; killed rename; killed rename; } 2>/dev/null
            ./program file; cat data/file; ls -A data | wc -l
            """)
        .prints("old1\nold2\nold2\nnew1\n");
  }

  @Test
  void bytesPassThroughAFilterAndAChild() {
    byte[] noise = new byte[300_001];
    new Random(1).nextBytes(noise);
    workspace
        .write("noise", noise)
        .build(
            """
            link "console" as c
            link "process" as p
            all = []
            count = 1
            loop
                emit ReadBytes { count = count } to c get { value as piece }
                if piece = [], break
                all += piece
                count = count * 3
            emit Run { command = "cat", stdin = all, as_bytes = true } to p get { stdout }
            emit WriteBytes { value = stdout } to c
            """)
        .shell("cat noise | ./program | cmp - noise")
        .prints("");
  }

  @Test
  void mendedTextIsReportedOnceWithItsPlace() {
    Outcome outcome =
        workspace
            .write("input", "a\nb\né\né\n".getBytes(ISO_8859_1))
            .build(
                """
                link "console" as c
                link "env" as env
                link "fs" as fs
                link "process" as p
                emit ReadLine to c
                emit ReadAll to c
                emit Args to env
                emit Config { base_path = "data" } to fs
                emit ListDir { path = "." } to fs
                loop _ over [1, 2], emit Run { command = "cat", args = ["input"] } to p
                emit Get { name = "BAD", default = "usual" } to env get { message }
                emit Print { value = message } to c
                """)
            .shell("b=$(printf '\\351'); mkdir data; :>data/$b; BAD=$b ./program a $b $b <input");
    assertThat(outcome.succeeds().out()).isEqualTo("Get: the variable 'BAD' is not UTF-8 text\n");
    assertThat(outcome.err().lines().map(line -> line.replaceAll(" is not UTF-8.*", "")))
        .containsExactly(
            "warning: line 3 of standard input",
            "warning: argument 2",
            "warning: the name of entry 0 in '.'",
            "warning: byte 4 of the output of 'cat', run without `as_bytes`,");
  }
}
