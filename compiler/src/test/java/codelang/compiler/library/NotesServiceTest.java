package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.testing.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs samples/notes_service as its user would. */
final class NotesServiceTest {
  @Test
  void keepsItsNotesAcrossRestarts(@TempDir Path directory) throws Exception {
    Workspace workspace =
        Libraries.needing(new Workspace(directory), "http_server")
            .copy("samples/notes_service")
            .with("PORT", "0");
    workspace.code("build", "main.code", "-o", "program").succeeds();

    try (var service = new Service(workspace)) {
      assertThat(ask(service, "GET /notes", "")).isEqualTo("200 []");
      assertThat(ask(service, "POST /notes", "{'text':'café'}"))
          .isEqualTo("201 {'id':1,'text':'café'}");
      assertThat(ask(service, "POST /notes", "{'text':'b'}")).isEqualTo("201 {'id':2,'text':'b'}");
      assertThat(ask(service, "PUT /notes/1", "{'text':'tea'}"))
          .isEqualTo("200 {'id':1,'text':'tea'}");
      assertThat(ask(service, "DELETE /notes/2", "")).isEqualTo("200 {'id':2,'text':'b'}");
      assertThat(ask(service, "GET /notes/2", "")).startsWith("404 ");
      assertThat(ask(service, "GET /notes/1/more", "")).startsWith("404 ");
      assertThat(ask(service, "PATCH /notes/1", "")).startsWith("405 ");
      assertThat(ask(service, "POST /notes", "{'text':")).startsWith("400 ").contains("line 1");
      assertThat(ask(service, "POST /notes", "[1]")).startsWith("422 ");
      service.signal("TERM");
      service.outcome().prints("");
    }
    try (var service = new Service(workspace)) {
      assertThat(ask(service, "POST /notes", "{'text':'c'}")).isEqualTo("201 {'id':3,'text':'c'}");
      // Closing kills it with no chance to tidy up.
    }
    try (var service = new Service(workspace)) {
      assertThat(ask(service, "GET /notes", ""))
          .isEqualTo("200 [{'id':1,'text':'tea'},{'id':3,'text':'c'}]");
    }

    workspace
        .write("data/notes.json", "{")
        .exec("./program")
        .failsWith("cannot start", "is not JSON");
    assertThat(workspace.read("data/notes.json")).isEqualTo("{");
  }

  /** Single quotes stand for double ones, both ways. */
  private static String ask(Service service, String request, String body) throws IOException {
    String[] words = request.split(" ", 2);
    Service.Response response = service.ask(words[0], words[1], body.replace('\'', '"'));
    assertThat(response.headers()).containsEntry("content-type", "application/json");
    return response.status() + " " + response.body().replace('"', '\'');
  }
}
