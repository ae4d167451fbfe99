package codelang.compiler.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.compiler.library.Service.Connection;
import codelang.compiler.library.Service.Response;
import codelang.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Forms, cookies, files and responses that come later, against {@code site.code}. */
final class HttpSiteTest {
  private static final byte[] NOISE = new byte[300_000];
  private static Workspace site;
  private static Workspace threadChecked;

  @BeforeAll
  static void build(@TempDir Path directory) throws IOException {
    new Random(1).nextBytes(NOISE);
    site = prepare("address", new Workspace(directory));
    threadChecked = prepare("thread", new Workspace(directory));
  }

  private static Workspace prepare(String sanitizer, Workspace parent) throws IOException {
    Workspace workspace = Libraries.needing(parent, "http_server", "crypto").in(sanitizer);
    workspace
        .write("secret.txt", "secret")
        .write("public/a.txt", "0123456789")
        .write("public/empty.css", "")
        .write("public/noise.PNG", NOISE)
        .write("public/café +.js", "1")
        .write("public/index.html", "home")
        .write("public/bare/.env", "secret")
        .write("public/.well-known/x", "known")
        .shell("mkfifo pipe; cd public; ln -s .. out; ln -s a.txt in.md; mkfifo pipe")
        .succeeds();
    return Libraries.under(sanitizer, workspace.needs("curl"))
        .build(Files.readString(Transcript.DIRECTORY.resolve("site.code")));
  }

  @Test
  void decodesQueriesFormsAndCookies() throws Exception {
    try (var service = new Service(site)) {
      assertThat(curl(service, "/seen")).isEqualTo("['127.0.0.1',{},{}]");
      assertThat(curl(service, "/seen?a=1&&b&c=x+%2B%C3%A9=%&a=2", "-d", "a=3&d%20=%00"))
          .isEqualTo("['127.0.0.1',{'a':['1','2','3'],'b':'','c':'x +é=%','d ':'\\u0000'},{}]");
      assertThat(
              curl(service, "/seen", "-H", "Cookie: a=1=; b=\"x y\";bare", "-H", "Cookie: a=2; c="))
          .endsWith(",{},{'a':'1=','b':'x y','c':''}]");
      assertThat(curl(service, "/seen", "-H", "Content-Type: text/plain", "-d", "a=1"))
          .endsWith(",{},{}]");
      assertThat(service.ask("GET", "/seen?a=%FF", "").status()).isEqualTo(400);
      assertThat(get(service, "/seen", "Content-Length: 1\r\n\r\n\377").status()).isEqualTo(415);
      stop(
          service,
          "refused a request whose body is not UTF-8, since the handler does not list `bytes`\n");
    }
  }

  @Test
  void receivesUploads() throws Exception {
    try (var service = new Service(site)) {
      assertThat(
              curl(
                  service,
                  "/files?q=1",
                  "-Fblank=",
                  "-Ff=@public/noise.PNG;type=image/png",
                  "-Ft=two\r\nlines",
                  "-Ff=@public/empty.css;type=text/css"))
          .isEqualTo(
              "[{'q':'1','blank':'','t':'two\\r\\nlines'},"
                  + "[['f','noise.PNG','image/png','%s'],['f','empty.css','text/css','%s']]]",
              sha256(NOISE), sha256(new byte[0]));

      String form = part("b", "", "\r\n--") + part("none", "; filename=\"\"", "");
      assertThat(upload(service, form + "--edge--\r\n").body())
          .isEqualTo("[{\"b\":\"\\r\\n--\"},[]]");
      assertThat(upload(service, part("cut", "; filename=\"f\"", "short")).status()).isEqualTo(400);
      assertThat(upload(service, "no parts at all").status()).isEqualTo(400);
      assertThat(upload(service, "--edge--\r\n").body()).isEqualTo("[{},[]]");
      assertThat(upload(service, part("a", "", "\377") + "--edge--\r\n").status()).isEqualTo(400);
      stop(service, "");
    }
  }

  @Test
  void readsFormsAsClientsOtherThanBrowsersSpellThem() throws Exception {
    String file =
        "[{},[[\"f\",\"%s\",\"application/octet-stream\",\"" + sha256(new byte[] {'1'}) + "\"]]]";
    try (var service = new Service(site)) {
      for (String boundary :
          List.of("boundary=edge; charset=utf-8", "charset=utf-8;Boundary=\"edge\"")) {
        String form = "preamble\r\n" + part("a", "", "1") + "--edge--";
        assertThat(upload(service, boundary, form).body()).isEqualTo("[{\"a\":\"1\"},[]]");
      }
      assertThat(disposed(service, "name=a")).isEqualTo("[{\"a\":\"1\"},[]]");
      assertThat(disposed(service, "name=f; filename=a.txt")).isEqualTo(file, "a.txt");
      assertThat(disposed(service, "filename=\"a; name=b\";NAME=\"f\""))
          .isEqualTo(file, "a; name=b");
      assertThat(disposed(service, "name=f; filename=\"5\\\" disk\""))
          .isEqualTo(file, "5\\\" disk");
      assertThat(disposed(service, "filename=\"a\\b\\\"; name=f")).isEqualTo(file, "a\\\\b\\\\");
      assertThat(disposed(service, "name=f; filename=x; filename*=UTF-8''a%20b+c"))
          .isEqualTo(file, "a b+c");
      for (String nameless : List.of("filename=a", "name=\"a", "")) {
        assertThat(disposed(service, nameless)).isEqualTo("the multipart form is malformed");
      }
      String inner = "--in\r\nContent-Disposition: file; filename=a\r\n\r\n1\r\n--in--";
      String nested = part("f", "\r\nContent-Type: multipart/mixed; boundary=in", inner);
      assertThat(upload(service, nested + "--edge--").body()).isEqualTo(file, "a");
      String longName = nested.replace("\"f\"", "f".repeat(257));
      assertThat(upload(service, longName + "--edge--").status()).isEqualTo(400);
      String noBlankLine = part("a", "", "1").replace("\r\n\r\n", "\r\n");
      assertThat(upload(service, noBlankLine + "--edge--").status()).isEqualTo(400);
      assertThat(upload(service, "charset=utf-8", "----").status()).isEqualTo(400);
      stop(service, "");
    }
  }

  @Test
  void servesOnlyWhatIsUnderItsRoot() throws Exception {
    try (var service = new Service(site)) {
      assertThat(summary(get(service, "/"))).isEqualTo("200 text/html; charset=utf-8 home");
      assertThat(summary(get(service, "/caf%C3%A9%20+.js")))
          .isEqualTo("200 text/javascript; charset=utf-8 1");
      assertThat(summary(get(service, "/in.md")))
          .isEqualTo("200 text/markdown; charset=utf-8 0123456789");
      assertThat(summary(get(service, "/empty.css"))).isEqualTo("200 text/css; charset=utf-8 ");
      assertThat(summary(get(service, "/.well-known/x")))
          .isEqualTo("200 application/octet-stream known");
      assertThat(curl(service, "/noise.PNG", "-o", "copy", "-w", "%{content_type}"))
          .isEqualTo("image/png");
      assertThat(site.path("copy")).hasBinaryContent(NOISE);
      for (String path :
          List.of(
              "/absent",
              "/../secret.txt",
              "/%2e%2e%2fsecret.txt",
              "/out/secret.txt",
              "/a.txt%00",
              "/bare/.env",
              "/bare/",
              "/pipe",
              "/" + "a/".repeat(3000))) {
        assertThat(get(service, path).status()).as(path).isEqualTo(404);
      }
      String named = "{\"_class\":\"Response\",\"_file\":\"" + site.path("secret.txt") + "\"}";
      assertThat(service.ask("POST", "/answer", named).status()).isEqualTo(500);
      stop(service, "a request failed: '_file' is not from this link's ServeFile\n");
    }
  }

  @Test
  void heedsRangesAndEntityTags() throws Exception {
    try (var service = new Service(site)) {
      assertThat(range(service, "2-4")).isEqualTo("206 bytes 2-4/10 234");
      assertThat(range(service, "8-")).isEqualTo("206 bytes 8-9/10 89");
      assertThat(range(service, "9-99999999999999999999")).isEqualTo("206 bytes 9-9/10 9");
      assertThat(range(service, "-3")).isEqualTo("206 bytes 7-9/10 789");
      assertThat(range(service, "-30")).isEqualTo("206 bytes 0-9/10 0123456789");
      assertThat(range(service, "10-")).isEqualTo("416 bytes */10 ");
      assertThat(range(service, "-0")).isEqualTo("416 bytes */10 ");
      for (String ignored : List.of("4-2", "-", "", "0-1,3-4", "2-4\r\nIf-Range: \"old\"")) {
        assertThat(range(service, ignored)).isEqualTo("200 null 0123456789");
      }
      String tag = get(service, "/a.txt").headers().get("etag");
      assertThat(range(service, "0-0\r\nIf-Range: " + tag)).startsWith("206 ");
      String[] conditional = {"-H", "If-None-Match: \"x\", W/" + tag, "-w", "%{http_code}"};
      assertThat(curl(service, "/a.txt", conditional)).isEqualTo("304");
      String unchanged = "If-None-Match: " + tag + "\r\nConnection: close\r\n\r\n";
      assertThat(get(service, "/a.txt", unchanged).body()).isEmpty();
      assertThat(curl(service, "/a.txt?status", conditional)).isEqualTo("0123456789410");
      assertThat(curl(service, "/a.txt", "-I")).contains("Content-Length: 10", "nosniff");
      site.write("public/a.txt", "0123456789");
      assertThat(curl(service, "/a.txt", conditional)).isEqualTo("0123456789200");
      assertThat(get(service, "/a.txt", "If-Match: " + tag + "\r\n\r\n").status()).isEqualTo(412);
      stop(service, "");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void respondsLaterWhileServingOthers(boolean checkThreads) throws Exception {
    Workspace workspace = checkThreads ? threadChecked : site;
    try (var service = new Service(workspace);
        Connection first = service.connect();
        Connection second = service.connect()) {
      first.request("GET", "/wait", "");
      service.awaitLine("waiting");
      second.send("GET /wait HTTP/1.1\r\nHost: h\r\nRange: bytes=1-2\r\n\r\n");
      service.awaitLine("waiting");
      assertThat(first.hasInput()).isFalse();
      assertThat(service.ask("GET", "/release", "").body()).isEqualTo("[true,true]");
      assertThat(first.response().body()).isEqualTo("0123456789");
      assertThat(second.response().body()).isEqualTo("12");
      assertThat(service.ask("GET", "/release", "").body()).isEqualTo("[false,false]");

      assertThat(first.request("GET", "/early", "").response().status()).isEqualTo(201);
      service.awaitLine("a request failed: after responding");

      // Stop waits for the response, which waits for a child, which waits for this test.
      first.request("POST", "/run", "in ");
      service.awaitLine("running");
      assertThat(service.ask("GET", "/stop", "").status()).isEqualTo(200);
      workspace.shell("printf time >pipe").succeeds();
      assertThat(first.response().body())
          .isEqualTo("{\"code\":0,\"success\":true,\"stdout\":\"in time\",\"stderr\":\"\"}");
      service.outcome().prints("");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aResponseThatNeverComesTimesOut(boolean checkThreads) throws Exception {
    try (var service = new Service((checkThreads ? threadChecked : site).with("TIMEOUT", "2"))) {
      assertThat(service.ask("GET", "/wait", "").status()).isEqualTo(504);
      assertThat(service.ask("GET", "/release", "").body()).isEqualTo("[false]");
      stop(service, "waiting\nthe handler did not answer in time\n");
    }
  }

  /** Double quotes in the output become single ones. */
  private static String curl(Service service, String target, String... options) {
    var command = new ArrayList<>(List.of("curl", "-sS", "--noproxy", "*", service.url(target)));
    command.addAll(List.of(options));
    return site.exec(command.toArray(String[]::new)).succeeds().out().replace('"', '\'');
  }

  private static Response get(Service service, String target) throws IOException {
    return get(service, target, "\r\n");
  }

  private static Response get(Service service, String target, String rest) throws IOException {
    try (Connection connection = service.connect()) {
      return connection.send("GET " + target + " HTTP/1.1\r\nHost: h\r\n" + rest).response();
    }
  }

  private static String range(Service service, String range) throws IOException {
    Response response = get(service, "/a.txt", "Range: bytes=" + range + "\r\n\r\n");
    return response.status()
        + " "
        + response.headers().get("content-range")
        + " "
        + response.body();
  }

  private static String summary(Response response) {
    return response.status() + " " + response.headers().get("content-type") + " " + response.body();
  }

  private static String part(String name, String more, String content) {
    return "--edge\r\nContent-Disposition: form-data; name=\"%s\"%s\r\n\r\n%s\r\n"
        .formatted(name, more, content);
  }

  private static Response upload(Service service, String form) throws IOException {
    return upload(service, "boundary=edge", form);
  }

  private static Response upload(Service service, String parameters, String form)
      throws IOException {
    String type = "Content-Type: multipart/form-data; " + parameters + "\r\n";
    int size = form.getBytes(ISO_8859_1).length;
    return get(service, "/files", type + "Content-Length: " + size + "\r\n\r\n" + form);
  }

  /** The answer to a form whose one part has these parameters. */
  private static String disposed(Service service, String parameters) throws IOException {
    String head = "--edge\r\ncontent-disposition:form-data;" + parameters;
    return upload(service, head + "\r\n\r\n1\r\n--edge--\r\n").body();
  }

  private static String sha256(byte[] bytes) throws Exception {
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
  }

  /** A clean end also shows that the sanitizers found nothing. */
  private static void stop(Service service, String output) throws Exception {
    service.ask("GET", "/stop", "");
    service.outcome().prints(output);
  }
}
