package codelang.compiler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import codelang.compiler.driver.Environment;
import codelang.compiler.driver.Installation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * One command as the launcher hands it over, to a JVM of its own or to the server.
 *
 * @param settings what the launcher has found out: {@code cache}, {@code request}, {@code
 *     terminal.out} and {@code terminal.err} as in {@link Session}; {@code watch}, a file for the
 *     list of inputs; {@code printed.out} and {@code printed.err}, files with what a server printed
 *     before it was lost
 */
public record Invocation(
    Installation installation,
    Environment environment,
    Map<String, String> settings,
    List<String> arguments) {

  /** Runs the command to its end and returns its status. */
  public int run(InputStream in, OutputStream out, OutputStream err) throws IOException {
    String cache = settings.getOrDefault("cache", "");
    var session =
        new Session(
            environment,
            installation,
            cache.isEmpty() ? null : environment.resolve(cache),
            settings.get("request"),
            in,
            new PrintWriter(resumed(out, "printed.out"), false, UTF_8),
            Boolean.parseBoolean(settings.get("terminal.out")),
            new PrintWriter(resumed(err, "printed.err"), true, UTF_8),
            Boolean.parseBoolean(settings.get("terminal.err")));
    int status = Main.run(session, arguments);
    String watch = settings.get("watch");
    // The file of a launcher that has gone may be another process's by now.
    if (watch != null && !Thread.currentThread().isInterrupted()) {
      Files.writeString(Path.of(watch), environment.watchlist().text());
    }
    return status;
  }

  private OutputStream resumed(OutputStream stream, String setting) throws IOException {
    String file = settings.get(setting);
    return file == null ? stream : new ResumedOutput(stream, Files.readAllBytes(Path.of(file)));
  }
}
