package codelang.compiler.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Mutator;
import codelang.harness.Workspace;
import codelang.loader.LinkMode;
import codelang.loader.SearchSettings;
import com.google.gson.JsonParser;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Whatever it is sent, the server writes only whole messages, and ends with its input. */
@Timeout(value = 3600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DamagedMessagesTest {
  private static final Logger LIBRARY_LOG = Logger.getLogger("org.eclipse.lsp4j");

  private static final String START =
      """
      {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}
      """;
  private static final String WORK =
      """
      {"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":\
      {"uri":"untitled:a","version":1,"text":"é = 1\\nb = é"}}}
      {"jsonrpc":"2.0","method":"textDocument/didChange","params":{"textDocument":\
      {"uri":"untitled:a","version":2},"contentChanges":[{"text":"2","range":\
      {"start":{"line":0,"character":4},"end":{"line":0,"character":5}}}]}}
      {"jsonrpc":"2.0","id":2,"method":"textDocument/hover","params":{"textDocument":\
      {"uri":"untitled:a"},"position":{"line":1,"character":4}}}
      """;
  private static final String END =
      """
      {"jsonrpc":"2.0","id":3,"method":"shutdown"}
      {"jsonrpc":"2.0","method":"exit"}
      """;

  private final Mutator mutator =
      new Mutator(
          "\r\n",
          "\n",
          "\0",
          ":",
          "-",
          "9",
          "2147483647",
          "1e99",
          "null",
          "[]",
          "{}",
          "\"",
          "😀",
          "\\ud800",
          "Content-Length: ",
          "Content-Type: a; charset=b\r\n",
          "[".repeat(5000));

  @TempDir private Path directory;

  @BeforeAll
  static void silenceTheLibrary() {
    LIBRARY_LOG.setLevel(Level.OFF);
  }

  @Test
  void aDamagedMessageDoesNotStopTheNext() {
    mutator.check(
        300,
        List.of(WORK),
        mutant -> {
          assertThat(serve(framed(START + mutant + "\n" + END))).isZero();
          return true;
        });
  }

  @Test
  void damagedFramingEndsWithTheInput() {
    double shutDown =
        mutator.check(300, List.of(framed(START + WORK + END)), mutant -> serve(mutant) == 0);
    assertThat(shutDown).isBetween(0.01, 0.9);
  }

  @Test
  void theLogSaysWhatWasWrongWithNoStackTrace() {
    new Workspace(directory)
        .feed("hello\r\n\r\n", "code", "lsp")
        .failsWith("lsp: Missing header Content-Length");
  }

  private static String framed(String lines) {
    return lines
        .lines()
        .map(line -> "Content-Length: " + line.getBytes(UTF_8).length + "\r\n\r\n" + line)
        .collect(Collectors.joining());
  }

  private int serve(String input) {
    var out = new StringWriter();
    int status =
        Server.serve(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(new StringWriter()),
            new SearchSettings(Map.of(), LinkMode.STATIC, directory),
            "test");
    String written = out.toString();
    String replies = written.replaceAll("Content-Length: \\d+\r\n\r\n", "\n").strip();
    assertThat(framed(replies)).isEqualTo(written);
    assertThat(replies.lines()).allMatch(reply -> JsonParser.parseString(reply).isJsonObject());
    return status;
  }
}
