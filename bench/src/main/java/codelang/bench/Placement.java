package codelang.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** One kernel at the top level, in a handler and in a shared library that a C host calls. */
final class Placement implements Suite {
  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    Options options = bench.options();
    for (Workload kernel :
        Workload.read(options.workloads().resolve("placement"), options.size())) {
      if (bench.selects(kernel.name())) {
        report(kernel.name(), bench.race(contenders(bench, kernel))).print(bench.out());
      }
    }
  }

  private static List<Contender> contenders(Bench bench, Workload kernel)
      throws IOException, InterruptedException {
    Path sources = kernel.directory();
    Path library = bench.buildCode(sources.resolve("library.code"), "--target", "shared");
    String flags = Command.in(sources, bench.options().code(), "config", "--cflags").run().strip();
    Path host = bench.buildC(sources.resolveSibling("host.c"), flags, "-ldl");
    return List.of(
        kernel.contender("C", bench.buildC(kernel.source("c"))),
        kernel.contender("top level", bench.buildCode(kernel.source("code"))),
        kernel.contender("handler", bench.buildCode(sources.resolve("handler.code"))),
        kernel.contender("shared library", host, library));
  }

  private static Table report(String kernel, Timings timings) {
    double c = timings.seconds("C");
    var table = new Table(kernel, "ms", "MB", "time / C");
    Comparator<String> byTime = Comparator.comparingDouble(place -> timings.seconds(place));
    for (String place : timings.names().stream().sorted(byTime.reversed()).toList()) {
      Timing timing = timings.of(place);
      table.row(
          place, Math.round(timing.seconds() * 1000), timing.megabytes(), timing.seconds() / c);
    }
    return table;
  }
}
