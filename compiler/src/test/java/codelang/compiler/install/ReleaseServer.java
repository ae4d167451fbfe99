package codelang.compiler.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A server of files on the loopback interface, which can misbehave on request. */
final class ReleaseServer implements AutoCloseable {
  private final HttpServer server;
  private final Map<String, HttpHandler> routes = new ConcurrentHashMap<>();

  ReleaseServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange ->
            routes.getOrDefault(exchange.getRequestURI().getPath(), status(404)).handle(exchange));
    server.start();
  }

  String url(String path) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  void serve(String path, String text) {
    serve(path, text.getBytes(UTF_8));
  }

  void serve(String path, byte[] content) {
    promise(path, content.length, content, /* hangsUp= */ true);
  }

  /** Announces {@code size} bytes and sends {@code content}; then it hangs up, or stalls. */
  void promise(String path, long size, byte[] content, boolean hangsUp) {
    routes.put(
        path,
        exchange -> {
          exchange.sendResponseHeaders(200, size);
          exchange.getResponseBody().write(content);
          exchange.getResponseBody().flush();
          if (hangsUp) {
            exchange.getResponseBody().close();
          }
        });
  }

  void redirect(String path, String location) {
    routes.put(
        path,
        exchange -> {
          exchange.getResponseHeaders().add("Location", location);
          status(302).handle(exchange);
        });
  }

  private static HttpHandler status(int code) {
    return exchange -> {
      exchange.sendResponseHeaders(code, -1);
      exchange.close();
    };
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
