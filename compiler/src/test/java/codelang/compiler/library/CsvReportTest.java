package codelang.compiler.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample in samples/csv-report, on files as people save them. */
final class CsvReportTest {
  private static final String REPORT =
      """
      region     rows    total    mean
      São Paulo     2  1790.10  895.05
      North         3   164.75   54.92
      West          1    18.75   18.75
      """;

  @Test
  void reportsOnAFileOrSaysWhatIsWrongWithIt(@TempDir Path directory) {
    Workspace workspace = new Workspace(directory).copy("samples/csv-report");
    workspace.build(workspace.read("main.code"));
    String sales = workspace.read("sales.csv");
    report(workspace).prints(REPORT);

    String exported = "\ufeff" + sales.replace("region", " Region ") + "\n,,,";
    report(workspace.write("sales.csv", exported.replace("\n", "\r\n"))).prints(REPORT);

    String spaced = sales.replace(",North,Refund", ",NORTH,Refund").replaceAll(",(?! )", ", ");
    report(workspace.write("sales.csv", spaced)).prints(REPORT);
    String alike = "region,amount\nSão,3\nSa\u0303o,2\n東京,1\nNorth,0\nＮｏｒｔｈ.,0\n";
    Outcome warned = report(workspace.write("sales.csv", alike)).succeeds();
    assertThat(warned.err().lines().map(line -> line.replaceAll(".*warning: | look alike.*", "")))
        .containsExactly("'São' and 'Sa\u0303o'", "'North' and 'Ｎｏｒｔｈ.'");
    assertThat(warned.out())
        .contains("\nSa\u0303o" + " ".repeat(13) + "1", "\n東京" + " ".repeat(12) + "1");

    workspace.write("sales.csv", "region;amount\nWest;1\n");
    report(workspace).prints("region  rows  total  mean\nWest       1   1.00  1.00\n");
    workspace.write("sales.csv", "region|amount\nWest|1\n");
    report(workspace).failsWith("no column 'region' among [\"region|amount\"]");
    workspace
        .exec("./program", "sales.csv", "region", "amount", "|")
        .prints("region  rows  total  mean\nWest       1   1.00  1.00\n");

    report(workspace.write("sales.csv", sales.getBytes(ISO_8859_1))).failsWith("not utf-8");
    report(workspace.write("sales.csv", sales.getBytes(UTF_16))).failsWith("not utf-8");
    report(workspace.write("sales.csv", sales.replace("1480", "\"1,480\"")))
        .failsWith("sales.csv: row 3: '1,480' is not a plain number");
    report(workspace.write("sales.csv", sales.replace("1480", "1,480")))
        .failsWith("row 3 (line 3) has 5 cells");
    report(workspace.write("sales.csv", sales + "Total,,,1973.60\n"))
        .failsWith("row 8 has no region");
    workspace.exec("./program", "absent.csv", "region", "amount").failsWith("absent.csv");
    workspace.exec("./program").failsWith("usage: csv-report");
  }

  private static Outcome report(Workspace workspace) {
    return workspace.exec("./program", "sales.csv", "region", "amount");
  }
}
