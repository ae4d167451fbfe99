package codelang.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The main workloads as WebAssembly in Node, beside their C twins built alike and JavaScript. */
final class Wasm implements Suite {
  private static final String TWIN =
      "clang -O2 -ffp-contract=off --target=wasm32-wasi -mbulk-memory -mnontrapping-fptoint"
          + " -msign-ext -msimd128 -Wl,--stack-first,-z,stack-size=1048576 -o main.wasm";

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    Options options = bench.options();
    var table = new Table("workload", "Code ms", "C ms", "JS ms", "time / C", "time / JS");
    double logsOverC = 0;
    double logsOverScript = 0;
    int rows = 0;
    for (Workload workload : Workload.read(options.workloads(), options.size())) {
      if (bench.selects(workload.name())) {
        Timings timings = bench.race(contenders(bench, workload));
        double code = timings.seconds("Code");
        double c = timings.seconds("C");
        double script = timings.seconds("JS");
        table.row(workload.name(), ms(code), ms(c), ms(script), code / c, code / script);
        logsOverC += Math.log(code / c);
        logsOverScript += Math.log(code / script);
        rows++;
      }
    }
    if (rows > 0) {
      table.row(
          "geometric mean",
          "",
          "",
          "",
          Math.exp(logsOverC / rows),
          Math.exp(logsOverScript / rows));
      table.print(bench.out());
    }
  }

  private static long ms(double seconds) {
    return Math.round(seconds * 1000);
  }

  /** The twins count on a {@code long} having 64 bits, which in WebAssembly it has not. */
  private static String widened(String source) {
    return source
        .replaceAll("\\blong( long)?\\b", "long long")
        .replaceAll("%l([du])", "%ll$1")
        .replaceAll("(\\dU?)L\\b", "$1LL");
  }

  /** The twin is a WASI command too, so a copy of the same loader runs it. */
  private static List<Contender> contenders(Bench bench, Workload workload)
      throws IOException, InterruptedException {
    Path ours = bench.newDirectory();
    Path code = bench.options().code();
    Command.in(ours, code, "build", workload.source("code"), "-t", "wasm", "-o", "main.wasm").run();
    Path twin = bench.newDirectory();
    var words = new ArrayList<Object>(List.of(TWIN.split(" ", -1)));
    String source = widened(Files.readString(workload.source("c")));
    words.add(Files.writeString(twin.resolve("main.c"), source));
    Command.in(twin, words.toArray()).run();
    Files.copy(ours.resolve("main.mjs"), twin.resolve("main.mjs"));
    return List.of(
        workload.contender("Code", "node", ours.resolve("main.mjs")),
        workload.contender("C", "node", twin.resolve("main.mjs")),
        workload.contender("JS", "node", workload.source("js")));
  }
}
