package codelang.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a full-screen program does after each key. The workload times itself. */
final class Screen implements Suite {
  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    if (!bench.selects("screen")) {
      return;
    }
    Path program = bench.buildCode(bench.options().workloads().resolve("screen/main.code"));
    Path work = bench.newDirectory();
    String others = Command.in(work, program, program).run();
    var table = new Table("on a terminal of 120 by 40", "µs");
    for (String line : (Files.readString(work.resolve("frames.txt")) + others).lines().toList()) {
      String[] cells = line.split("\t", -1);
      table.row(cells[0], Double.parseDouble(cells[1]));
    }
    table.print(bench.out());
  }
}
