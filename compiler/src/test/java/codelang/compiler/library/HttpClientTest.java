package codelang.compiler.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The client against servers that this test starts on the loopback interface. */
final class HttpClientTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private final List<String> requested = new CopyOnWriteArrayList<>();
  private Workspace workspace;
  private HttpServer server;

  @BeforeEach
  void startServer(@TempDir Path directory) throws IOException {
    server = HttpServer.create(ANY_PORT, 200);
    server.createContext("/", this::answer);
    server.start();
    workspace =
        Libraries.needing(new Workspace(directory), "http_client")
            .with("SERVER", "http://127.0.0.1:" + server.getAddress().getPort());
  }

  @AfterEach
  void stopServer() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String[] path = exchange.getRequestURI().getPath().split("/", -1);
    requested.add(path[1]);
    byte[] body = exchange.getRequestBody().readAllBytes();
    int number = path.length > 2 ? Integer.parseInt(path[2]) : 0;
    switch (path[1]) {
      case "echo" -> {
        exchange.getResponseHeaders().put("X-Twice", List.of("1", "2"));
        send(exchange, 200, describe(exchange) + new String(body, ISO_8859_1));
      }
      case "status" -> send(exchange, number, "status");
      case "latin1" -> send(exchange, 200, "café");
      case "redirect" -> redirect(exchange, number, "/echo");
      case "to-file" -> redirect(exchange, 302, workspace.path("main.code").toUri().toString());
      case "hops" -> {
        if (number == 0) {
          send(exchange, 200, "arrived");
        } else {
          redirect(exchange, 301, String.valueOf(number - 1));
        }
      }
      default -> {} // The exchange stays open and unanswered.
    }
  }

  private static String describe(HttpExchange exchange) {
    var text = new StringBuilder(exchange.getRequestMethod()).append(' ');
    for (String name : List.of("authorization", "cookie", "content-type", "x-note")) {
      for (String value : exchange.getRequestHeaders().getOrDefault(name, List.of())) {
        text.append(name).append('=').append(value).append(' ');
      }
    }
    return text.toString();
  }

  private static void redirect(HttpExchange exchange, int status, String to) throws IOException {
    exchange.getResponseHeaders().add("Location", to);
    send(exchange, status, "moved elsewhere");
  }

  private static void send(HttpExchange exchange, int status, String bytes) throws IOException {
    boolean head = exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(status, head ? -1 : 0);
    if (!head) {
      exchange.getResponseBody().write(bytes.getBytes(ISO_8859_1));
    }
    exchange.close();
  }

  @Test
  void transcript() throws IOException {
    // Bound but not listening, so that nobody else can be at that port.
    try (var closed = new Socket()) {
      closed.bind(ANY_PORT);
      String url = "http://127.0.0.1:" + closed.getLocalPort();
      Transcript.of("http_client").verify(workspace.sanitized().with("CLOSED", url), "");
    }
    assertThat(requested).contains("echo").doesNotContain("unreached");
  }

  @Test
  void headersThatAreNoObjectAreReportedOnce() {
    Outcome outcome =
        workspace.run(
            """
            link "http_client" as web
            link "env" as env
            emit Require { name = "SERVER" } to env get { value as s }
            loop headers over [["X-Note: 1"], "X-Note: 1"]
                emit Get { url = "$s/echo", headers = headers } to web get { status }
                assert status = 200
            """);
    assertThat(outcome.succeeds().err())
        .isEqualTo(
            "warning: http_client: left out 'headers', which must be an object of names and values\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"address", "thread"})
  void laterRequestsOverlapAndEachIsPushedAfterItsDiagnostic(String sanitizer) {
    Outcome outcome =
        Libraries.under(sanitizer, workspace)
            .run(
                """
            link "http_client" as web
            link "env" as env
            link "arrays" as arrays
            link "console" as c
            link "process" as p
            emit Require { name = "SERVER" } to env get { value as s }
            notes = 0
            bodies = {}
            count = 0
            Log => notes += 1
            Exception => notes += 1
            HttpResponse { body, _request_id as id } =>
                count += 1
                assert notes = count
                bodies["$id"] = body
                if count = 22, emit Print { value = bodies["3"] + bodies["22"] + bodies["23"] } to c
                if count = 22, emit Exit to p
            emit Get { later = true } to web
            emit Get { url = "$s/stall", later = true, timeout_seconds = 1000 } to web
            emit Range { start = 3, end = 23 } to arrays get ids
            loop id over ids.value
                emit Put { url = "$s/echo", body = id, content_type = "t", later = true } to web get sent
                assert sent = Sent { value = id }
            emit Get { url = "$s/hops/3", later = true } to web
            """);
    assertThat(outcome.succeeds().out())
        .isEqualTo("PUT content-type=t 3PUT content-type=t 22arrived\n");
    assertThat(outcome.err()).startsWith("warning: gave up 1 unanswered `later` request");
  }

  @Test
  void aCertificateIsRefusedUnlessTheEnvironmentTrustsIt()
      throws IOException, GeneralSecurityException {
    HttpsServer secure = HttpsServer.create(ANY_PORT, 0);
    secure.setHttpsConfigurator(new HttpsConfigurator(selfSigned()));
    secure.createContext("/", this::answer);
    secure.start();
    try {
      String out =
          workspace
              .sanitized()
              .run(
                  """
                  link "http_client" as web
                  link "console" as c
                  emit Get { url = "https://127.0.0.1:PORT/echo" } to web get { ok, body }
                  emit Print { value = "$ok $body" } to c
                  """
                      .replace("PORT", String.valueOf(secure.getAddress().getPort())))
              .succeeds()
              .out();
      assertThat(out).startsWith("false ").contains("certificate");
      assertThat(requested).isEmpty();
      for (String variable : List.of("SSL_CERT_FILE", "CURL_CA_BUNDLE")) {
        workspace.with(variable, "trusted.pem").exec("./program").prints("true GET \n");
      }
    } finally {
      secure.stop(0);
    }
  }

  private SSLContext selfSigned() throws IOException, GeneralSecurityException {
    workspace
        .shell(
            "\"$JAVA_HOME/bin/keytool\" -genkeypair -keyalg EC -keystore keys.p12"
                + " -storepass password -dname CN=127.0.0.1 -ext SAN=IP:127.0.0.1"
                + " && \"$JAVA_HOME/bin/keytool\" -exportcert -rfc -keystore keys.p12"
                + " -storepass password -file trusted.pem")
        .succeeds();
    char[] password = "password".toCharArray();
    var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(KeyStore.getInstance(workspace.path("keys.p12").toFile(), password), password);
    var context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }
}
