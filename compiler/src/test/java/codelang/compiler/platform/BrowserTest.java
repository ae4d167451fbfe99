package codelang.compiler.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Destination;
import codelang.harness.Workspace;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page of samples/web in Chromium. */
class BrowserTest {
  /** Types into the sample's page once that is ready, and posts what it then shows. */
  private static final String TYPIST =
      """
      <!doctype html><meta charset="utf-8"><iframe src="index.html"></iframe>
      <script>
        const timer = setInterval(() => {
          const element = (id) => frames[0].document.getElementById(id);
          if (element("count")?.textContent !== "ready") return;
          clearInterval(timer);
          element("text").value = " one  twö three";
          element("text").dispatchEvent(new Event("input"));
          fetch("shown", { method: "POST", body: element("count").textContent });
        }, 20);
      </script>
      """;

  /** The browser is to reach nothing but the test's own server. */
  private static final String CHROMIUM =
      """
      [ "$(id -u)" = 0 ] && set -- --no-sandbox "$@"
      exec chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
        --disable-background-networking --disable-component-update --user-data-dir=profile \
        --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --no-proxy-server \
        "$@" >browser.log 2>&1
      """;

  private final CompletableFuture<String> shown = new CompletableFuture<>();

  @Test
  void theSamplePageCountsWhatIsTyped(@TempDir Path directory) throws Exception {
    Workspace ws = Destination.WASM.needs(new Workspace(directory)).needs("chromium");
    ws.copy("samples/web").write("typist.html", TYPIST);
    ws.code("build", "words.code", "-t", "wasm").prints("");

    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    HttpServer server = HttpServer.create(address, 0);
    server.createContext("/", exchange -> serve(exchange, ws));
    server.start();
    String page = "http://127.0.0.1:" + server.getAddress().getPort() + "/typist.html";
    Process browser = ws.start("sh", "-c", CHROMIUM, "chromium", page);
    try {
      assertThat(shown.get(240, TimeUnit.SECONDS)).isEqualTo("3 words");
    } finally {
      List<ProcessHandle> helpers = browser.descendants().toList();
      browser.destroyForcibly().waitFor();
      helpers.forEach(ProcessHandle::destroyForcibly);
      server.stop(0);
    }
  }

  private void serve(HttpExchange exchange, Workspace ws) throws IOException {
    try (exchange) {
      String name = exchange.getRequestURI().getPath().substring(1);
      if (name.equals("shown")) {
        shown.complete(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      }
      if (!name.matches("\\w+\\.html|build/words\\.(mjs|wasm)")) {
        exchange.sendResponseHeaders(204, -1);
        return;
      }
      byte[] content = Files.readAllBytes(ws.path(name));
      String type = name.endsWith(".html") ? "text/html" : "text/javascript";
      exchange.getResponseHeaders().set("Content-Type", type);
      exchange.sendResponseHeaders(200, content.length);
      exchange.getResponseBody().write(content);
    }
  }
}
