package codelang.compiler.install;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a URL into memory, so that nothing is on the disk until it has been verified. */
final class Fetcher {
  /** How long one fetch may take, redirects included, and how large it may be. */
  record Limits(Duration time, int mebibytes) {
    static final Limits MANIFEST = new Limits(Duration.ofSeconds(60), 1);
    static final Limits ASSET = new Limits(Duration.ofMinutes(5), 256);
  }

  /** Is told of a download's bytes so far, and of its size or -1. */
  interface Progress {
    Progress NONE = (done, total) -> {};

    void advance(long done, long total);
  }

  private static final int MOST_REDIRECTS = 10;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)localhost|\\[::1]|127(\\.(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)){3}");

  /** Made on first use, since it takes longer to start than a bundled module does to install. */
  private @Nullable HttpClient client;

  /** The exception's message is the reason, in words for a user. */
  byte[] fetch(URI url, Limits limits, Progress progress) throws IOException {
    long deadline = System.nanoTime() + limits.time().toNanos();
    try {
      if ("file".equals(url.getScheme())) {
        return read(Files.newInputStream(Path.of(url)), -1, limits, deadline, progress);
      }
      HttpResponse<InputStream> response = follow(url, deadline);
      long size = response.headers().firstValueAsLong("Content-Length").orElse(-1);
      return read(response.body(), size, limits, deadline, progress);
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    } catch (IOException e) {
      if (System.nanoTime() - deadline >= 0) {
        throw new IOException("it took more than " + limits.time().toSeconds() + " s", e);
      }
      throw inPlainWords(e);
    }
  }

  /** Returns why a request may not go to this URL, if there is a reason. */
  static Optional<String> objection(URI url) {
    if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
      return Optional.of("'" + url + "' is not an http or https URL");
    }
    if (url.getScheme().equalsIgnoreCase("http") && !LOOPBACK.matcher(url.getHost()).matches()) {
      return Optional.of("plain http goes only to this machine; use https for " + url.getHost());
    }
    return Optional.empty();
  }

  /** The client could follow redirects itself, but not check each. */
  private HttpResponse<InputStream> follow(URI first, long deadline) throws IOException {
    URI url = first;
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      HttpResponse<InputStream> response = request(url, deadline);
      if (response.statusCode() / 100 == 2) {
        return response;
      }
      response.body().close();
      Optional<String> location = response.headers().firstValue("Location");
      if (!REDIRECTS.contains(response.statusCode()) || location.isEmpty()) {
        throw new IOException("HTTP " + response.statusCode());
      }
      url = url.resolve(location.get());
    }
    throw new IOException("more than " + MOST_REDIRECTS + " redirects");
  }

  private HttpResponse<InputStream> request(URI url, long deadline) throws IOException {
    Optional<String> objection = objection(url);
    if (objection.isPresent()) {
      throw new IOException(objection.get());
    }
    if (client == null) {
      client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }
    Duration left = Duration.ofNanos(Math.max(1, deadline - System.nanoTime()));
    try {
      return client.send(
          HttpRequest.newBuilder(url).timeout(left).build(),
          HttpResponse.BodyHandlers.ofInputStream());
    } catch (InterruptedException e) {
      throw new InterruptedIOException("interrupted");
    }
  }

  /** A request's own timeout ends with its headers, so a timer closes a body that stalls. */
  private static byte[] read(
      InputStream body, long size, Limits limits, long deadline, Progress progress)
      throws IOException {
    long most = (long) limits.mebibytes() << 20;
    var content = new ByteArrayOutputStream();
    CompletableFuture<Boolean> late =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    var unused = late.thenRun(() -> closeQuietly(body));
    try (body) {
      var chunk = new byte[1 << 16];
      for (int count; size <= most && content.size() <= most && (count = body.read(chunk)) >= 0; ) {
        content.write(chunk, 0, count);
        progress.advance(content.size(), size);
      }
    } finally {
      late.cancel(false);
    }
    if (Math.max(size, content.size()) > most) {
      throw new IOException("it is larger than " + limits.mebibytes() + " MiB");
    }
    if (!late.isCancelled()) {
      throw new InterruptedIOException();
    }
    return content.toByteArray();
  }

  private static void closeQuietly(InputStream body) {
    try {
      body.close();
    } catch (IOException e) {
      // Its reader reports the deadline.
    }
  }

  /** The client's own exceptions often have no message, or just "closed". */
  private static IOException inPlainWords(IOException failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof UnresolvedAddressException) {
      return new IOException("the host is not known", failure);
    }
    if (failure instanceof ConnectException) {
      return new IOException("cannot connect", failure);
    }
    return "closed".equals(failure.getMessage())
        ? new IOException("the connection ended before the file did", failure)
        : failure;
  }
}
