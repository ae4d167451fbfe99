package codelang.compiler.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Workspace;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sqlite module by itself, beside the sqlite3 shell, and beside another process. */
final class SqliteTest {
  private Workspace workspace;

  @BeforeEach
  void setUp(@TempDir Path directory) {
    workspace = Libraries.needing(new Workspace(directory), "sqlite").needs("sqlite3").sanitized();
  }

  @Test
  void transcript() throws IOException {
    Transcript.of("sqlite").verify(workspace.write("notes.txt", "no database\n".repeat(20)), "");
    assertThat(workspace.path("file:odd?mode=memory")).exists();
    assertThat(workspace.read("notes.txt")).isEqualTo("no database\n".repeat(20));
  }

  @Test
  void sharesAFileWithTheShellAndWarnsOfAnOpenTransaction() {
    shell("CREATE TABLE t (a, b); INSERT INTO t VALUES ('café', x'00ff')", "");
    workspace
        .run(
            """
            link "sqlite" as db
            emit Open { path = "data.db" } to db
            emit Query { sql = "SELECT * FROM t" } to db get { rows }
            assert rows = [{ a = "café", b = [0, 255] }]
            emit Execute { sql = "INSERT INTO t VALUES (:b, :a)", params = rows[0] } to db
            emit Execute { sql = "BEGIN; DELETE FROM t" } to db
            """)
        .warns("sqlite: a transaction was never committed, and its changes are dropped");
    shell("SELECT quote(a), hex(b) FROM t WHERE rowid = 2", "X'00FF'|636166C3A9\n");
  }

  @Test
  void aColumnWhoseNameIsNotUtf8IsRefused() {
    workspace.shell("printf 'CREATE TABLE t (a, caf\\351);' | sqlite3 data.db").prints("");
    workspace
        .run(
            """
            link "sqlite" as db
            emit Open { path = "data.db" } to db
            emit Query { sql = "SELECT * FROM t" } to db get { message }
            assert message = "Query: the name of column 2 is not UTF-8; rename it"
            """)
        .prints("");
  }

  @Test
  void twoProcessesShareADatabaseAndTheirCommitsSurviveAKill() throws Exception {
    workspace.build(
        """
        link "sqlite" as db
        link "console" as c
        Must { particle } =>
            emit particle to db get answer
            if answer ∈ Exception, emit PrintError { value = answer.message } to c
        emit Must { particle = Open { path = "data.db" } } to this
        emit Must { particle = Execute { sql = "CREATE TABLE IF NOT EXISTS t (n UNIQUE)" } } to this
        step = Execute { sql = "INSERT INTO t SELECT count(*) FROM t" }
        n = 0
        loop
            emit Must { particle = step } to this
            n += 1
            if n = 50, break
        emit Print { value = "committed" } to c
        emit ReadLine to c
        """);
    Process first = workspace.start("sh", "-c", "exec ./program 2>&1");
    Process second = workspace.start("sh", "-c", "exec ./program 2>&1");
    try (BufferedReader one = first.inputReader(UTF_8);
        BufferedReader other = second.inputReader(UTF_8)) {
      assertThat(one.readLine()).isEqualTo("committed");
      assertThat(other.readLine()).isEqualTo("committed");
    } finally {
      first.toHandle().destroyForcibly();
      second.toHandle().destroyForcibly();
    }
    assertThat(first.waitFor()).isEqualTo(128 + 9);
    assertThat(second.waitFor()).isEqualTo(128 + 9);
    shell("PRAGMA integrity_check; SELECT count(*), max(n) FROM t", "ok\n100|99\n");
  }

  private void shell(String sql, String output) {
    workspace.feed(sql + ";\n", "sqlite3", "data.db").prints(output);
  }
}
