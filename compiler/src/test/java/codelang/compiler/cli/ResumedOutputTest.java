package codelang.compiler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ResumedOutputTest {
  @ParameterizedTest
  @CsvSource({
    "a|b|, a|b|c|, c|",
    "a|b, a|bc|, c|",
    "a|ok 1|, a|ok 2|d|, ok 2|d|",
    "a|, b|a|, b|a|"
  })
  void onlyWhatIsNewIsPrinted(String first, String second, String expected) throws IOException {
    var out = new ByteArrayOutputStream();
    try (var resumed = new ResumedOutput(out, bytes(first))) {
      for (byte one : bytes(second)) {
        resumed.write(one);
      }
    }
    assertThat(out.toByteArray()).isEqualTo(bytes(expected));
  }

  private static byte[] bytes(String lines) {
    return lines.replace('|', '\n').getBytes(UTF_8);
  }
}
