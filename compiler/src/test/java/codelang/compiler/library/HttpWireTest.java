package codelang.compiler.library;

import static codelang.compiler.library.ScriptedServer.HANG_UP;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the client puts on the wire, and what it makes of a server that misbehaves. */
final class HttpWireTest {
  private static final String STATUS = "HTTP/1.1 200 OK\r\n";
  private static final Map<String, String> REPLIES =
      Map.of(
          "/pay", HANG_UP,
          "/cut-head", STATUS + "A: b\r\n" + HANG_UP,
          "/cut-body", STATUS + "Content-Length: 9\r\n\r\nhalf" + HANG_UP,
          "/cut-chunks", STATUS + "Transfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n" + HANG_UP,
          "/two-lengths", STATUS + "Content-Length: 4\r\nContent-Length: 2\r\n\r\nabcd" + HANG_UP,
          "/coded", STATUS + "Transfer-Encoding: rot13\r\n\r\nuv" + HANG_UP,
          "/interim", "HTTP/1.1 103 Early Hints\r\nLink: a\r\n\r\n" + HANG_UP,
          "/spaced", "HTTP/1.1 302 Found\r\nLocation: @/a b\r\nContent-Length: 0\r\n\r\n",
          "/large", STATUS + "Content-Length: 1000000\r\n\r\n" + "x".repeat(1_000_000),
          "/headers",
              "HTTP/1.1 103 Early Hints\r\nLink: a\r\n\r\n"
                  + STATUS
                  + "Set-Cookie: a=1, 2\r\nSet-Cookie: b=2\r\nFold: one\r\n two\r\nType: a\r\n"
                  + "Transfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\nType: b\r\n\r\n");

  private ScriptedServer server;
  private Workspace workspace;

  @BeforeEach
  void startServer(@TempDir Path directory) throws IOException {
    server = new ScriptedServer(REPLIES);
    workspace = Libraries.needing(new Workspace(directory), "http_client").sanitized();
  }

  @AfterEach
  void stopServer() throws IOException {
    server.close();
  }

  private Workspace build(String statements) {
    String links =
        """
        link "http_client" as web
        link "console" as c
        link "arrays" as arrays
        link "process" as p
        """;
    return workspace.build(links + "s = \"" + server.url() + "\"\n" + statements);
  }

  private Outcome run(String statements) {
    return build(statements).exec("./program");
  }

  @Test
  void aResponseIsWholeAndUnambiguousOrElseThereIsNone() {
    run("""
        Exception => return Ignored
        loop path over ["cut-head", "cut-body", "cut-chunks", "two-lengths", "coded", "interim"]
            emit Get { url = "$s/$path" } to web get { ok }
            if ok, emit Print { value = "$path passed" } to c
        emit Get { url = "$s/headers", with_headers = true } to web get { headers }
        emit Print { value = "$headers" } to c
        """)
        .prints(
            """
            {"set-cookie":["a=1, 2","b=2"],"fold":"one two","type":"a","transfer-encoding":"chunked"}
            """);
  }

  @Test
  void requestsAreWellFormedAndAPostIsSentOnce() {
    run("""
        Exception => return Ignored
        emit Get { url = "$s/spaced" } to web
        emit Post { url = "$s/pay", body = 10 } to web get { ok }
        assert not ok
        emit Get { url = "$s/é?é#é" } to web
        emit Patch { url = "$s/pay", later = true } to web
        """)
        .prints("");
    assertThat(server.heads())
        .allSatisfy(head -> assertThat(head).contains("\nUser-Agent: code"))
        .extracting(head -> head.substring(0, head.indexOf(" HTTP/")))
        .containsExactly(
            "GET /spaced", "GET /a%20b", "POST /pay", "GET /%C3%A9?%C3%A9", "PATCH /pay");
  }

  @Test
  void tenThousandRequestsFromOneHandlerAreAllAnswered() {
    run("""
        answers = 0
        logs = 0
        Log => logs += 1
        HttpResponse { body } =>
            if body = "ok", answers += 1
            if answers = 10000, emit Print { value = logs } to c
        Send =>
            emit Range { end = 10000 } to arrays get all
            loop i over all.value, emit Get { url = "$s/$i", later = true, timeout_seconds = 100 } to web
        emit Send to this
        """)
        .prints("10000\n");
    assertThat(server.heads()).hasSize(10000).doesNotHaveDuplicates();
  }

  @Test
  void aHandlerThatSendsWithoutEndIsStoppedAndLosesNothing() {
    run("""
        sent = 0
        HttpResponse { ok } =>
            if ok, sent = sent - 1
            if sent = 0, emit Print { value = "all answered" } to c
        Send =>
            emit Get { url = "$s/large" } to web get { body }
            loop
                emit Put { url = "$s/large", body = body, later = true, timeout_seconds = 100 } to web get answer
                if answer ∈ Exception
                    emit Print { value = answer.message[0, 13) } to c
                    break
                sent += 1
        emit Send to this
        """)
        .prints("Put: too many\nall answered\n");
  }

  @Test
  void connectionsStayOutOfChildrenAndOfClosedStandardStreams() {
    build(
        """
        emit Get { url = s } to web
        emit Get { url = s, later = true } to web
        emit Run { command = "ls", args = ["-l", "/proc/self/fd"] } to p get { stdout }
        emit Print { value = stdout } to c
        """);
    assertThat(workspace.shell("./program 9<main.code").succeeds().out())
        .contains("pipe:", "main.code")
        .doesNotContain("socket:");
    workspace.shell("./program >&-").failsWith("Bad file descriptor");
  }

  @Test
  void theTimeoutCoversTheNameLookup() {
    // The stand-in never answers, and nothing leaves the machine.
    workspace
        .write(
            "lookup.c",
            """
            #include <unistd.h>
            int getaddrinfo(void) { for (;;) pause(); }
            """)
        .shell("cc -shared -fPIC lookup.c -o lookup.so")
        .succeeds();
    workspace = workspace.with("ASAN_OPTIONS", "verify_asan_link_order=0");
    build(
            """
            Exception => return Ignored
            emit Get { url = "http://slow.invalid/", timeout_seconds = 0.1 } to web get { ok }
            emit Print { value = ok } to c
            """)
        .shell("no_proxy='*' LD_PRELOAD=./lookup.so ./program")
        .prints("false\n");
  }
}
