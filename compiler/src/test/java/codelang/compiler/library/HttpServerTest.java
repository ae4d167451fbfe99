package codelang.compiler.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import codelang.compiler.library.Service.Connection;
import codelang.compiler.library.Service.Response;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives library/server.code over the loopback interface. */
final class HttpServerTest {
  private static final String PLAIN = "text/plain; charset=utf-8";
  private static final String JSON = "application/json";

  private static final String MENDED =
      "warning: the HTTP header 'a' is not UTF-8; U+FFFD replaces bad bytes there, and from now on"
          + " without a warning\n";

  @ParameterizedTest
  @ValueSource(strings = {"address", "thread"})
  void serves(String sanitizer, @TempDir Path directory) throws Exception {
    Workspace workspace =
        Libraries.under(sanitizer, Libraries.needing(new Workspace(directory), "http_server"))
            .build(Files.readString(Transcript.DIRECTORY.resolve("server.code")));
    try (var service = new Service(workspace)) {
      requestsArriveAsSent(service);
      answersBecomeResponses(service);
      textStaysTextInHeaders(service);
      oversizedAndMalformedRequestsAreRefused(service);
      ambiguousRequestsAreRefused(service);
      aFullQueueDropsNoRequestUnanswered(service);
      stoppingFinishesTheRequestInProgress(service);
    }
    try (var service = new Service(workspace.with("TIMEOUT", "1"))) {
      slowClientsAndHandlersRunOutOfTime(service);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"address", "thread"})
  void bodiesKeepTheirBytesBothWays(String sanitizer, @TempDir Path directory) {
    byte[] noise = new byte[700_001];
    new Random(1).nextBytes(noise);
    Workspace workspace = Libraries.needing(new Workspace(directory), "http_server", "http_client");
    Libraries.under(sanitizer, workspace.write("sent", noise))
        .run(
            """
            link "http_server" as server
            link "http_client" as client
            link "fs" as fs
            emit Config { base_path = "." } to fs
            emit ReadBytes { path = "sent" } to fs get { bytes as noise }
            emit Listen to server get { port }
            url = "http://127.0.0.1:$port/"
            Request { body, bytes } =>
                assert (body = null) = (bytes = noise)
                return Response { bytes = bytes }
            HttpResponse { bytes, _request_id as id } =>
                if id = 1
                    emit WriteFile { path = "received", content = bytes } to fs
                    emit Put { url = url, body = "é", as_bytes = true, later = true } to client
                if id = 2
                    emit WriteFile { path = "text", content = bytes } to fs
                    emit Stop to server
            emit Post { url = url, bytes = noise, as_bytes = true, later = true, timeout_seconds = 100 } to client
            """)
        .prints("");
    assertThat(workspace.path("received")).hasBinaryContent(noise);
    assertThat(workspace.read("text")).isEqualTo("é");
  }

  private static void requestsArriveAsSent(Service service) throws IOException {
    try (Connection connection = service.connect()) {
      connection
          .send(
              "GET /a%20b+c?x=%41&y?z HTTP/1.1\r\nHost: h\r\nX-B:  1 \r\nA: \377\r\nx-b: 2\r\n\r\n")
          .send("PUT / HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n")
          .send("2\r\na\303\r\n2\r\n\251\0\r\n0\r\n\r\n");
      assertThat(connection.response().body())
          .isEqualTo(
              "[\"GET\",\"/a%20b+c\",\"x=%41&y?z\",\"\",{\"host\":\"h\",\"x-b\":\"1, 2\",\"a\":\"\uFFFD\"}]");
      assertThat(connection.response().body())
          .isEqualTo(
              "[\"PUT\",\"/\",\"\",\"aé\\u0000\",{\"host\":\"h\",\"transfer-encoding\":\"chunked\"}]");
      String large = "x".repeat(65000);
      assertThat(
              connection
                  .send("GET / HTTP/1.1\r\nHost: h\r\nA: " + large + "\r\n\r\n")
                  .response()
                  .body())
          .contains(large);
      String cookies =
          "GET / HTTP/1.1\r\nHost: h\r\nCookie: a=" + large + "\r\nCookie: b=2\r\n\r\n";
      assertThat(connection.send(cookies).response().body()).contains("a=" + large + "; b=2");
      connection.send("GET HTTP://a:1?q HTTP/1.1\nHost: h\nEmpty:\n\n");
      assertThat(connection.response().body())
          .isEqualTo("[\"GET\",\"/\",\"q\",\"\",{\"empty\":\"\",\"host\":\"a:1\"}]");
      assertThat(connection.request("OPTIONS", "*", "").response().status()).isEqualTo(200);
      assertThat(connection.request("GET", "/", "").halfClose().response().status()).isEqualTo(200);
    }
  }

  private static Response answering(Service service, String fields) throws IOException {
    return service.ask("POST", "/answer", "{\"_class\":\"R\"" + fields.replace('\'', '"') + "}");
  }

  private static void expect(Response response, int status, String type, String body) {
    assertThat(response.status()).isEqualTo(status);
    assertThat(response.headers().getOrDefault("content-type", "")).isEqualTo(type);
    assertThat(response.body()).isEqualTo(body);
  }

  private static void answersBecomeResponses(Service service) throws IOException {
    expect(answering(service, ""), 200, PLAIN, "");
    expect(answering(service, ",'status':418,'body':1.5,'content_type':'a/b'"), 418, "a/b", "1.5");
    expect(answering(service, ",'status':null,'body':[1],'content_type':''"), 200, JSON, "[1]");
    expect(answering(service, ",'body':{'_class':'A','a':'é'}"), 200, JSON, "{\"a\":\"é\"}");
    expect(answering(service, ",'body':'a','bytes':[98]"), 200, "application/octet-stream", "b");
    expect(answering(service, ",'bytes':[256]"), 500, "", "");
    for (String status : List.of("'404'", "100", "199", "200.5", "600")) {
      expect(answering(service, ",'status':" + status), 500, "", "");
    }
    service.awaitLine(
        "Warn: a request failed: 'status' must be a whole number from 200 to 599, but is 600");
    expect(answering(service, ",'status':204,'body':'a'"), 204, PLAIN, "");
    service.awaitLine("Warn: left out the body, which status 204 does not allow");

    expect(service.ask("GET", "/nothing", ""), 404, "", "");
    expect(service.ask("GET", "/fail", ""), 500, "", "");
    service.awaitLine("Warn: a request failed: assertion failed");
  }

  private static void textStaysTextInHeaders(Service service) throws IOException {
    Response response =
        answering(
            service,
            ",'body':'ab','headers':{'A':1,'a':true,'Content-Type':'c/d','Content-Length':1}");
    expect(response, 200, "c/d", "ab");
    assertThat(response.headers()).containsEntry("a", "1|true");
    assertThat(answering(service, ",'headers':{'Set-Cookie':['a=1','b=2'],'B':[]}").headers())
        .containsEntry("set-cookie", "a=1|b=2")
        .doesNotContainKey("b");

    response =
        answering(service, ",'content_type':'a\\r\\nB: 1','headers':{'A':'1\\r\\nB: 1','B: 1':2}");
    expect(response, 200, PLAIN, "");
    assertThat(response.headers()).doesNotContainKeys("a", "b");
    service.awaitLine("Warn: left out the header 'A', whose name or value is not allowed");
    expect(answering(service, ",'headers':['A: 1']"), 200, PLAIN, "");
    service.awaitLine("Warn: left out 'headers', which must be an object of names and values");
  }

  private static void oversizedAndMalformedRequestsAreRefused(Service service) throws IOException {
    assertThat(service.ask("POST", "/", "x".repeat(100)).status()).isEqualTo(200);
    assertThat(service.ask("POST", "/", "x".repeat(101)).status()).isEqualTo(413);
    service.awaitLine("Warn: refused a request whose body is over 100 bytes");
    // More than the sockets hold, and all sent before the response is read.
    assertThat(service.ask("POST", "/", "x".repeat(20_000_000)).status()).isEqualTo(413);
    String chunked = "POST / HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n";
    assertThat(statusFor(service, chunked + "65\r\n" + "x".repeat(101) + "\r\n0\r\n\r\n"))
        .isEqualTo(413);
    assertThat(
            statusFor(service, "GET / HTTP/1.1\r\nHost: h\r\nA: " + "x".repeat(65536) + "\r\n\r\n"))
        .isEqualTo(431);
    assertThat(
            statusFor(
                service, "GET / HTTP/1.1\r\nHost: h\r\nA: " + "x".repeat(200_000) + "\r\n\r\n"))
        .isIn(0, 431);
    assertThat(statusFor(service, "nonsense\r\n\r\n")).isIn(0, 400);
    assertThat(statusFor(service, "GET / HTTP/1.1\r\nHost: h\r\nno colon\r\n\r\n")).isIn(0, 400);
    assertThat(statusFor(service, "POST / HTTP/1.1\r\nHost: h\r\nContent-Length: -1\r\n\r\n"))
        .isIn(0, 400);
    assertThat(statusFor(service, chunked + "zz\r\n")).isIn(0, 400);
  }

  private static void ambiguousRequestsAreRefused(Service service) throws IOException {
    String post = "POST / HTTP/1.1\r\nHost: h\r\n";
    for (String head :
        List.of(
            "GET / HTTP/1.1",
            "GET / HTTP/1.1\r\nHost: h\r\nHost: g",
            "GET / HTTP/1.1\r\nHost: h/a",
            "GET /a b HTTP/1.1\r\nHost: h",
            "GET /a\0b HTTP/1.1\r\nHost: h",
            "GET /\351 HTTP/1.1\r\nHost: h",
            "GET a HTTP/1.1\r\nHost: h",
            "GET http://user@h/ HTTP/1.1\r\nHost: h",
            "G(T / HTTP/1.1\r\nHost: h",
            "POST / HTTP/1.0\r\nTransfer-Encoding: chunked",
            post + "A : b",
            post + "A: b\rc",
            post + "A: b\0c",
            post + "A: b\0c\r\nD: e",
            post + "A: b\r\n c",
            post + "A: b\r\n: c",
            post + "Content-Length: 2\r\nContent-Length: 4",
            post + "Content-Length: 5\r\nTransfer-Encoding: chunked",
            post + "Transfer-Encoding: gzip, chunked")) {
      assertThat(statusFor(service, head + "\r\n\r\n0\r\n\r\n")).as(head).isIn(0, 400);
    }
    assertThat(statusFor(service, "GET / HTTP/1.0\r\n\r\n")).isEqualTo(200);
    assertThat(statusFor(service, post + "Content-Length: 1\r\n\r\n\351")).isEqualTo(415);
  }

  private static int statusFor(Service service, String bytes) throws IOException {
    try (Connection connection = service.connect()) {
      return connection.send(bytes).response().status();
    } catch (SocketException reset) {
      return 0;
    }
  }

  private static void aFullQueueDropsNoRequestUnanswered(Service service) throws Exception {
    var waiting = new ArrayList<Connection>();
    try (Connection blocker = service.connect().request("GET", "/block", "")) {
      service.awaitLine("blocked");
      for (int i = 0; i < 260; i++) {
        waiting.add(service.connect().request("GET", "/", ""));
      }
      while (answered(waiting) < 4) {
        Thread.sleep(5);
      }
      // Each refusal pushes a Log, which must not take the place of a waiting request.
      for (int i = 0; i < 100; i++) {
        assertThat(service.ask("POST", "/", "x".repeat(101)).status()).isEqualTo(413);
      }
      service.pressEnter();
      assertThat(blocker.response().body()).isEqualTo("released");
      var statuses = new ArrayList<Integer>();
      for (Connection connection : waiting) {
        statuses.add(connection.response().status());
      }
      assertThat(Collections.frequency(statuses, 200)).isEqualTo(256);
      assertThat(Collections.frequency(statuses, 503)).isEqualTo(4);
    } finally {
      for (Connection connection : waiting) {
        connection.close();
      }
    }
  }

  private static int answered(Iterable<Connection> connections) throws IOException {
    int count = 0;
    for (Connection connection : connections) {
      count += connection.hasInput() ? 1 : 0;
    }
    return count;
  }

  private static void stoppingFinishesTheRequestInProgress(Service service) throws Exception {
    try (Connection idle = service.connect();
        Connection last = service.connect()) {
      // Frozen, the server finds half a request and its end at once. It must not wait for more.
      service.signal("STOP");
      service.connect().send("POST / HTTP/1.1\r\nHost: h\r\nContent-Length: 9\r\n\r\nhalf").close();
      service.signal("CONT");
      assertThat(idle.request("GET", "/", "").response().status()).isEqualTo(200);
      last.request("GET", "/stop", "");
      service.awaitLine("stopping");
      assertThatThrownBy(service::connect).isInstanceOf(ConnectException.class);
      service.pressEnter();
      assertThat(last.response().body()).isEqualTo("goodbye");
      assertThat(idle.response().status()).isZero();
      assertThat(service.outcome()).isEqualTo(new Outcome(0, "Info: stopped\n", MENDED));
    }
  }

  private static void slowClientsAndHandlersRunOutOfTime(Service service) throws Exception {
    try (Connection blocker = service.connect().request("GET", "/block", "")) {
      service.awaitLine("blocked");
      // Were this run after its 504, it would take the input that is meant for the next.
      assertThat(service.ask("GET", "/block", "").status()).isEqualTo(504);
      assertThat(blocker.response().status()).isEqualTo(504);
    }
    service.pressEnter();
    try (Connection halfHead = service.connect().send("GET / HTTP/1.1\r\nHost: h\r\n");
        Connection halfBody =
            service.connect().send("PUT / HTTP/1.1\r\nHost: h\r\nContent-Length: 2\r\n\r\n1")) {
      expect(service.ask("GET", "/stop", ""), 504, PLAIN, "the handler did not answer in time");
      assertThat(halfHead.response().status()).isZero();
      assertThat(halfBody.response().status()).isZero();
    }
    service.pressEnter();
    assertThat(service.outcome().succeeds().out().lines())
        .contains(
            "Exception: the handler did not answer in time",
            "Warn: an answer came too late, and was discarded",
            "Info: stopped");
  }
}
