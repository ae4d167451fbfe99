package codelang.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A hello server against Node's, under {@code wrk} on the loopback interface. */
final class Serving implements Suite {
  private static final int CONNECTIONS = 64;
  private static final int MOST_SOAK_ROUNDS = 30;

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    if (!bench.selects("server")) {
      return;
    }
    if (!Bench.isInstalled("wrk") || !Bench.isInstalled("node")) {
      bench.out().println("The hello server needs wrk and node; skipped.\n");
      return;
    }
    boolean quick = bench.options().size() == Options.Size.SMALL;
    Path sources = bench.options().workloads().resolve("library");
    Path program = bench.buildCode(sources.resolve("server.code"));
    try (var code = new Server(quick ? 1 : 2, program.toString());
        var node = new Server(quick ? 1 : 2, "node", sources.resolve("server.js").toString())) {
      node.load(CONNECTIONS); // Its compiler warms up.
      code.load(CONNECTIONS);
      double warmMegabytes = code.megabytes();
      long warmRequests = code.served;

      var rates = new Table("hello server, requests a second", "Code", "Node", "Code / Node");
      for (int connections : new int[] {1, CONNECTIONS}) {
        double[] ours = new double[bench.options().runs()];
        double[] theirs = new double[ours.length];
        for (int run = 0; run < ours.length; run++) {
          ours[run] = code.load(connections);
          theirs[run] = node.load(connections);
        }
        rates.row(
            connections + " at a time",
            Math.round(median(ours)),
            Math.round(median(theirs)),
            median(ours) / median(theirs));
      }
      rates.print(bench.out());

      for (int round = 0;
          !quick && round < MOST_SOAK_ROUNDS && code.served < warmRequests + 1_000_000;
          round++) {
        code.load(CONNECTIONS);
      }
      var memory = new Table("hello server, requests served", "peak memory, MB");
      memory.row(warmRequests, warmMegabytes);
      memory.row(code.served, code.megabytes());
      memory.print(bench.out());
    }
  }

  private static double median(double[] figures) {
    double[] sorted = Arrays.stream(figures).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  private static String figure(String pattern, String report) throws IOException {
    Matcher match = Pattern.compile(pattern).matcher(report);
    if (!match.find()) {
      throw new IOException("expected " + pattern + " in: " + report);
    }
    return match.group(1);
  }

  /** A server that prints its port as its first line. */
  private static final class Server implements AutoCloseable {
    private final int secondsPerLoad;
    private final Process process;
    private final String port;
    private long served;

    Server(int secondsPerLoad, String... command) throws IOException {
      this.secondsPerLoad = secondsPerLoad;
      process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
      port = process.inputReader(UTF_8).readLine();
      if (port == null) {
        throw new IOException(command[0] + " did not start");
      }
    }

    /** Returns the requests served per second. */
    double load(int connections) throws IOException, InterruptedException {
      String url = "http://127.0.0.1:" + Integer.parseInt(port) + "/";
      String report =
          Command.in(Path.of("."), "wrk", "-t1", "-c" + connections, "-d" + secondsPerLoad, url)
              .run();
      if (report.contains("Socket errors") || report.contains("Non-2xx")) {
        throw new IOException("requests failed: " + report);
      }
      served += Long.parseLong(figure("(\\d+) requests in", report));
      return Double.parseDouble(figure("Requests/sec: +(\\S+)", report));
    }

    double megabytes() throws IOException {
      String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
      return Long.parseLong(figure("VmHWM:\\s+(\\d+)", status)) / 1024.0;
    }

    @Override
    public void close() {
      process.destroyForcibly();
    }
  }
}
