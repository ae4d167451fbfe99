package codelang.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The start-up time and stripped size of a program that prints one line, against its C twin. */
final class Startup implements Suite {
  /** A run takes under a millisecond, so its median needs many more samples than a workload's. */
  private static final int RUNS_FACTOR = 60;

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    if (!bench.selects("startup")) {
      return;
    }
    Path sources = bench.options().workloads().resolve("startup");
    Path code = stripped(bench.buildCode(sources.resolve("main.code")));
    Path c = stripped(bench.buildC(sources.resolve("main.c")));
    Timings timings =
        bench.race(
            List.of(greeter("Code", code), greeter("C", c)), bench.options().runs() * RUNS_FACTOR);

    double codeTime = timings.seconds("Code") * 1000;
    double cTime = timings.seconds("C") * 1000;
    double codeSize = Files.size(code) / 1000.0;
    double cSize = Files.size(c) / 1000.0;
    var table = new Table("one-line program", "Code", "C", "Code / C");
    table.row("start to exit, ms", codeTime, cTime, codeTime / cTime);
    table.row("stripped size, KB", codeSize, cSize, codeSize / cSize);
    table.print(bench.out());
  }

  private static Path stripped(Path program) throws IOException, InterruptedException {
    Command.beside(program, "strip", program).run();
    return program;
  }

  private static Contender greeter(String name, Path program) {
    return Contender.of(name, Command.beside(program, program)).printing("Hello\n");
  }
}
