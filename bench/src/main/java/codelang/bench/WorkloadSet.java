package codelang.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Times a directory of workloads in Code against their twins in other languages. */
abstract class WorkloadSet implements Suite {
  private static final String CODE = "Code";
  private static final String C = "C";

  /** The same Code as a shared library, whose top level runs in its host's first emit. */
  private static final String LIBRARY = "library";

  /** A language whose twin runs from source. Its name in PEERS is that of its command. */
  private record Scripted(String title, String command, String extension) {}

  private static final List<Scripted> SCRIPTED =
      List.of(new Scripted("Node", "node", "js"), new Scripted("LuaJIT", "luajit", "lua"));

  static final List<String> PEERS =
      Stream.concat(SCRIPTED.stream().map(Scripted::command), Stream.of(LIBRARY)).toList();

  private record Result(String workload, Timings timings) {}

  /** One figure of a contender over the same figure of a peer. */
  private record Ratio(String title, String subject, String peer, ToDoubleFunction<Timing> figure) {
    boolean isKnown(Result result) {
      return result.timings().names().containsAll(List.of(subject, peer));
    }

    double of(Result result) {
      return figure.applyAsDouble(result.timings().of(subject))
          / figure.applyAsDouble(result.timings().of(peer));
    }
  }

  private static final List<Ratio> RATIOS =
      List.of(
          new Ratio("time / C", CODE, C, Timing::seconds),
          new Ratio("time / Node", CODE, "Node", Timing::seconds),
          new Ratio("time / LuaJIT", CODE, "LuaJIT", Timing::seconds),
          new Ratio("memory / C", CODE, C, Timing::megabytes),
          new Ratio("as a library", LIBRARY, CODE, Timing::seconds));

  private final String directory;

  WorkloadSet(String directory) {
    this.directory = directory;
  }

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    Options options = bench.options();
    var results = new ArrayList<Result>();
    var failures = new ArrayList<String>();
    for (Workload workload :
        Workload.read(options.workloads().resolve(directory), options.size())) {
      if (bench.selects(workload.name())) {
        try {
          results.add(new Result(workload.name(), bench.race(contenders(bench, workload))));
        } catch (IOException failure) {
          failures.add(workload.name() + ": " + failure.getMessage());
        }
      }
    }
    if (!results.isEmpty()) {
      report(results).print(bench.out());
    }
    if (!failures.isEmpty()) {
      throw new IOException(String.join("\n", failures));
    }
  }

  private static List<Contender> contenders(Bench bench, Workload workload)
      throws IOException, InterruptedException {
    var contenders = new ArrayList<Contender>();
    contenders.add(workload.contender(CODE, bench.buildCode(workload.source("code"))));
    contenders.add(workload.contender(C, bench.buildC(workload.source("c"))));
    for (Scripted peer : SCRIPTED) {
      var source = workload.source(peer.extension());
      if (bench.options().peers().contains(peer.command()) && Files.exists(source)) {
        if (Bench.isInstalled(peer.command())) {
          contenders.add(workload.contender(peer.title(), peer.command(), source));
        } else {
          bench.out().println(workload.name() + ": " + peer.command() + " is not installed");
        }
      }
    }
    if (bench.options().peers().contains(LIBRARY)) {
      contenders.add(workload.contender(LIBRARY, hostOf(bench, workload)));
    }
    return contenders;
  }

  private static Path hostOf(Bench bench, Workload workload)
      throws IOException, InterruptedException {
    Path work = bench.newDirectory();
    Path code = bench.options().code();
    Command.in(work, code, "build", workload.source("code"), "-t", "shared", "-o", "libworkload.so")
        .run();
    Files.writeString(
        work.resolve("host.code"),
        "link \"./libworkload.so\" as workload\nemit Wake to workload\n");
    Command.in(work, code, "build", "host.code", "-o", "host").run();
    return work.resolve("host");
  }

  private static Table report(List<Result> results) {
    List<Ratio> ratios =
        RATIOS.stream().filter(r -> results.stream().allMatch(r::isKnown)).toList();
    var headings = new ArrayList<Object>(List.of("workload", "Code ms", "C ms", "Code MB", "C MB"));
    ratios.forEach(ratio -> headings.add(ratio.title()));
    var table = new Table(headings.toArray());

    Comparator<Result> worstFirst = Comparator.comparingDouble(RATIOS.get(0)::of).reversed();
    for (Result result : results.stream().sorted(worstFirst).toList()) {
      Timing code = result.timings().of(CODE);
      Timing c = result.timings().of(C);
      var cells = new ArrayList<Object>(List.of(result.workload()));
      cells.addAll(List.of(Math.round(code.seconds() * 1000), Math.round(c.seconds() * 1000)));
      cells.addAll(List.of(code.megabytes(), c.megabytes()));
      ratios.forEach(ratio -> cells.add(ratio.of(result)));
      table.row(cells.toArray());
    }

    var means = new ArrayList<Object>(List.of("geometric mean", "", "", "", ""));
    for (Ratio ratio : ratios) {
      double logs = results.stream().mapToDouble(result -> Math.log(ratio.of(result))).sum();
      means.add(Math.exp(logs / results.size()));
    }
    table.row(means.toArray());
    return table;
  }
}
