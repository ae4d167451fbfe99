package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.library.Service.Connection;
import codelang.harness.Workspace;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs samples/notes_service as its user would, with curl and the sqlite3 shell. */
final class NotesServiceTest {
  private static final String ADA = "{'name':'ada','password':'correct horse'}";
  private static Workspace built;

  private Workspace workspace;
  private String token = "";

  @BeforeAll
  static void build(@TempDir Path directory) {
    built =
        Libraries.needing(
                new Workspace(directory), "http_server", "sqlite", "crypto", "markdown", "regex")
            .needs("curl", "sqlite3")
            .copy("samples/notes_service")
            .with("PORT", "0")
            .with("BCRYPT_COST", "4");
    built.code("build", "main.code", "-o", "program").prints("");
  }

  @BeforeEach
  void setUp(@TempDir Path directory) {
    workspace = built.with("DATABASE", directory.resolve("notes.db").toString());
  }

  @Test
  void keepsAccountsAndNotesAcrossAStopAndAKill() throws Exception {
    try (var service = new Service(workspace)) {
      assertThat(ask(service, "GET /notes", "")).startsWith("401 ");
      enter(service, "/accounts", ADA, 201);
      assertThat(ask(service, "POST /accounts", ADA)).startsWith("409 ");
      assertThat(ask(service, "GET /notes", "")).isEqualTo("200 []");
      assertThat(ask(service, "POST /notes", "{'text':'*café* <script>'}"))
          .startsWith("201 {'id':1,")
          .contains("'html':'<p><em>café</em> <!-- raw HTML omitted --></p>\\n'");
      assertThat(ask(service, "POST /notes", "{'text':'b'}")).startsWith("201 {'id':2,");
      assertThat(ask(service, "PUT /notes/1", "{'text':'\\u0027; DROP TABLE notes'}"))
          .startsWith("200 ");
      assertThat(ask(service, "GET /notes?search=%27%3B+D", ""))
          .contains("'id':1")
          .doesNotContain("'id':2");
      assertThat(ask(service, "DELETE /notes/2", "")).startsWith("200 {'id':2,");
      assertThat(ask(service, "GET /notes/2", "")).startsWith("404 ");
      assertThat(ask(service, "GET /notes/1/more", "")).startsWith("404 ");
      assertThat(ask(service, "PATCH /notes/1", "")).startsWith("405 ");
      assertThat(ask(service, "POST /notes", "{'text':")).startsWith("400 ");
      assertThat(ask(service, "POST /notes", "{'text':1}")).startsWith("422 ");
      service.signal("TERM");
      service.outcome().prints("");
    }
    try (var service = new Service(workspace)) {
      assertThat(ask(service, "POST /notes", "{'text':'c'}")).startsWith("201 {'id':3,");
      // Closing kills it with no chance to tidy up.
    }
    workspace
        .shell("sqlite3 -cmd '.timeout 60000' \"$DATABASE\" 'SELECT id, text FROM notes'")
        .prints("1|'; DROP TABLE notes\n3|c\n");
  }

  @Test
  void keepsUsersApart() throws Exception {
    try (var service = new Service(workspace)) {
      enter(service, "/accounts", ADA, 201);
      assertThat(ask(service, "POST /notes", "{'text':'private'}")).startsWith("201 ");
      assertThat(ask(service, "POST /sessions", ADA.replace("horse", "mouse"))).startsWith("401 ");
      assertThat(ask(service, "POST /sessions", ADA.replace("ada", "bob"))).startsWith("401 ");
      for (String unfit :
          List.of(
              "",
              ADA.replace("ada", "A a"),
              ADA.replace("correct ", ""),
              ADA.replace("horse", "é".repeat(33)),
              ADA.replace(" ", "\\u0000"))) {
        assertThat(ask(service, "POST /accounts", unfit)).as(unfit).startsWith("422 ");
      }
      enter(service, "/accounts", ADA.replace("ada", "bob"), 201);
      assertThat(ask(service, "GET /notes", "")).isEqualTo("200 []");
      for (String method : List.of("GET", "PUT", "DELETE")) {
        assertThat(ask(service, method + " /notes/1", "{'text':'x'}")).startsWith("404 ");
      }
      token += "x";
      assertThat(ask(service, "GET /notes", "")).startsWith("401 ");
      enter(service, "/sessions", ADA, 200);
      assertThat(ask(service, "GET /notes/1", "")).contains("'text':'private'");
    }
  }

  @Test
  void servesItsPageAndTakesAnUpload() throws Exception {
    Path logo = workspace.path("public/logo.png");
    try (var service = new Service(workspace)) {
      assertThat(curl(service, "/")).startsWith("200 <!doctype html>").contains("logo.png");
      assertThat(curl(service, "/../main.code", "--path-as-is")).isEqualTo("404 ");
      assertThat(curl(service, "/logo.png", "-o", "served")).isEqualTo("200 ");
      assertThat(workspace.path("served")).hasSameBinaryContentAs(logo);

      enter(service, "/accounts", ADA, 201);
      assertThat(ask(service, "POST /notes", "{'text':''}")).startsWith("201 ");
      assertThat(curl(service, "/notes/1/file")).startsWith("404 ");
      assertThat(curl(service, "/notes/1/file", "-Ffile=@public/logo.png;filename=é 1.png"))
          .contains("'filename':'é 1.png'");
      assertThat(curl(service, "/notes/1/file", "-o", "fetched", "-D", "-"))
          .contains("attachment; filename*=UTF-8''%C3%A9%201.png", "application/octet-stream");
      assertThat(workspace.path("fetched")).hasSameBinaryContentAs(logo);
      workspace.write("huge", new byte[6 << 20]);
      assertThat(curl(service, "/notes/1/file", "-Ffile=@huge")).startsWith("413 ");
    }
  }

  @Test
  void answersOthersDuringALoginAndFinishesItBeforeStopping() throws Exception {
    try (var service = new Service(workspace.with("BCRYPT_COST", "14"));
        Connection login = service.connect()) {
      login.request("POST", "/accounts", ADA.replace('\'', '"'));
      for (int i = 0; i < 3; i++) {
        assertThat(service.ask("GET", "/health", "").body()).isEqualTo("{\"ok\":true}");
      }
      assertThat(login.hasInput()).isFalse();
      service.signal("TERM");
      assertThat(login.response().status()).isEqualTo(201);
      service.outcome().prints("");
    }
  }

  @Test
  void leavesADamagedDatabaseAlone() {
    String damage = "not a database\n".repeat(20);
    built
        .write("damaged.db", damage)
        .with("DATABASE", "damaged.db")
        .exec("./program")
        .failsWith("cannot start", "not a database");
    assertThat(built.read("damaged.db")).isEqualTo(damage);
  }

  private void enter(Service service, String path, String account, int status) {
    String answer = ask(service, "POST " + path, account);
    assertThat(answer).startsWith(status + " ");
    token =
        JsonParser.parseString(answer.substring(4)).getAsJsonObject().get("token").getAsString();
  }

  /** Single quotes stand for double ones, both ways. */
  private String ask(Service service, String request, String body) {
    String[] words = request.split(" ", 2);
    workspace.write("body", body.replace('\'', '"'));
    return curl(service, words[1], "-X", words[0], "--json", "@body");
  }

  /** Returns the status, a blank and the output. */
  private String curl(Service service, String target, String... options) {
    var command = new ArrayList<>(List.of("curl", "-sS", "--noproxy", "*", "-w", "%{http_code}"));
    command.addAll(List.of("-H", "Authorization: Bearer " + token, service.url(target)));
    command.addAll(List.of(options));
    String output = workspace.exec(command.toArray(String[]::new)).succeeds().out();
    int end = output.length() - 3;
    return output.substring(end) + " " + output.substring(0, end).replace('"', '\'');
  }
}
