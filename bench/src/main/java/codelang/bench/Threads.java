package codelang.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The host of samples/threads with one thread and with two, each making the same calls. */
final class Threads implements Suite {
  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    if (!bench.selects("threads")) {
      return;
    }
    Options options = bench.options();
    Path sample = options.workloads().resolve("../../samples/threads");
    Path directory = bench.newDirectory();
    Path code = options.code();
    String library = "--output=build/libscores.so";
    Path source = sample.resolve("scores.code");
    Command.in(directory, code, "build", source, "-t", "shared", library, "--header=scores.h")
        .run();
    var flags = new ArrayList<>(List.of("-I" + directory));
    String config = Command.in(directory, code, "config", "--cflags", "--libs").run();
    flags.addAll(List.of(config.strip().split(" ", -1)));
    Path host = bench.buildC(sample.resolve("workers.c"), flags.toArray());

    int calls = options.size() == Options.Size.SMALL ? 1000 : 20_000_000;
    Timings timings =
        bench.race(
            List.of(
                Contender.of("one", Command.in(directory, host, 1, calls)),
                Contender.of("two", Command.in(directory, host, 2, calls))));
    double one = timings.seconds("one") / calls;
    double two = timings.seconds("two") / (2.0 * calls);
    var table = new Table("threads", "ns for a call", "work / one thread's");
    table.row(1, one * 1e9, 1.0);
    table.row(2, two * 1e9, one / two);
    table.print(bench.out());
  }
}
