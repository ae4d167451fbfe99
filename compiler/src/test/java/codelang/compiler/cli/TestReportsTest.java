package codelang.compiler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

/** The files that {@code code test} writes for other tools. */
final class TestReportsTest {
  private static final String SHOP =
      """
      Price { n } =>
          if n > 10, return Amount { value = n * 4 }
          if n < 0
              return Exception { message = "negative" }
          return Amount { value = n * 5 }

      Refund { n } =>
          if n > 0, return Done
      """;

  private Workspace ws;

  @BeforeEach
  void open(@TempDir Path directory) {
    ws = new Workspace(directory);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--debug", "-r"})
  void coverageIsSummedOverFilesThatPassAndFail(String mode) {
    ws.write("shop.code", SHOP)
        .write(
            "tests/a.code",
            "link \"../shop\"\nloop n over [1, 2, 20], emit Price { n = n } to this\n")
        .write(
            "tests/b.code",
            "link \"../shop\"\nemit Price { n = 3 } to this\nassert false\nx = 1\n");
    Outcome outcome = ws.code("test", mode, "--coverage", "out/lcov.info");
    assertThat(outcome.out())
        .endsWith(
            """
                         lines          branches
                       4/7 57%           3/6 50%  shop.code
                      1/1 100%                 -  tests/a.code
                       2/3 66%                 -  tests/b.code
                      7/11 63%           3/6 50%  all files

            1 passed, 1 failed
            """);
    assertThat(ws.read("out/lcov.info"))
        .startsWith("SF:" + ws.path("shop.code") + "\n")
        .contains(
            """
            FN:1,Price
            FN:7,Refund
            FNDA:4,Price
            FNDA:0,Refund
            FNF:2
            FNH:1
            BRDA:2,0,0,1
            BRDA:2,0,1,3
            BRDA:3,0,0,0
            BRDA:3,0,1,3
            BRDA:8,0,0,-
            BRDA:8,0,1,-
            BRF:6
            BRH:3
            DA:1,4
            DA:2,4
            DA:3,3
            DA:4,0
            DA:5,3
            DA:7,0
            DA:8,0
            LF:7
            LH:4
            end_of_record
            """);
    Outcome html =
        ws.needs("genhtml").exec("genhtml", "--branch-coverage", "-o", "html", "out/lcov.info");
    assertThat(html.succeeds().out()).contains("7 of 11 lines", "3 of 6 branches", "1 of 2 func");
  }

  @Test
  void coverageCountsManyStatementsInAProgramThatExits() {
    String many = "n = 0\n" + "n += 1\n".repeat(600);
    ws.write("tests/a.code", many + "link \"process\" as p\nemit Exit to p\nn = 0\n");
    assertThat(ws.code("test", "--coverage", "lcov.info").succeeds().out()).contains("603/604 99%");
  }

  @Test
  void junitIsWellFormedWhateverTheTestsPrint() throws Exception {
    ws.write("tests/a&b.code", "assert 1 < 2\n")
        .write("tests/deep/c.code", "F => x = 1 / 0\nemit F to this\nassert 2 < 1\n")
        .write("tests/warns.code", "F => x = 1 / 0\nemit F to this\n")
        .write(
            "tests/writes.code",
            """
            link "console" as term
            link "process" as process
            emit PrintError { value = "\033<]]>é" } to term
            emit Exit { code = 2 } to process
            """);
    assertThat(ws.code("test", "--junit", "out/junit.xml").status()).isEqualTo(1);
    Document report =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(ws.path("out/junit.xml").toFile());
    XPath path = XPathFactory.newInstance().newXPath();
    assertThat(path.evaluate("/testsuites/testsuite/@tests", report)).isEqualTo("4");
    assertThat(path.evaluate("/testsuites/testsuite/@failures", report)).isEqualTo("2");
    assertThat(path.evaluate("//testcase[not(*)]/@name", report)).isEqualTo("tests/a&b.code");
    assertThat(path.evaluate("//testcase[@classname='tests/deep']/failure/@message", report))
        .isEqualTo("error: assertion failed");
    assertThat(path.evaluate("//testcase[3]/system-err", report)).contains("division by zero");
    assertThat(path.evaluate("//testcase[4]/failure", report)).isEqualTo("\uFFFD<]]>é");
  }

  @Test
  void aReportNeverReplacesSource() {
    ws.write("tests/a.code", "assert true\n");
    ws.code("test", "--junit", "tests/a.code").failsWith("cannot write 'tests/a.code'");
    assertThat(ws.read("tests/a.code")).isEqualTo("assert true\n");
  }
}
