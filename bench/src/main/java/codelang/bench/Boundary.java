package codelang.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The cost of a call across the module boundary. The yardstick is a C host that calls the same
 * handlers written by hand on {@code runtime.c}. Lists are timed at several sizes, per element, so
 * that a cost which is not linear would show.
 */
final class Boundary implements Suite {
  private static final String BY_HAND = "C to C";
  private static final String INTO_CODE = "C to Code";
  private static final String TYPED = "C to Code, typed";
  private static final String INTO_SHARED = "Code to .so";
  private static final String INTO_SOURCE = "Code to .c";

  /** One row: a class, the length of the list that it carries, and how often it is sent. */
  private record Call(String className, long elements, long times) {
    String label() {
      return elements == 0 ? className + ", ns per call" : className + " " + elements + ", ns each";
    }

    String checksum() {
      long each =
          switch (className) {
            case "Sum" -> elements * elements / 2;
            case "Double" -> 2 * elements - 1;
            default -> 3;
          };
      return each * times + "\n";
    }

    Contender by(String name, Path program, Object module, String sent) {
      return Contender.of(name, Command.beside(program, program, module, sent, elements, times))
          .printing(checksum());
    }

    double nanoseconds(Timings timings, String name) {
      return timings.seconds(name) * 1e9 / (double) (times * Math.max(elements, 1));
    }
  }

  @Override
  public void run(Bench bench) throws IOException, InterruptedException {
    if (!bench.selects("boundary")) {
      return;
    }
    Path sources = bench.options().workloads().resolve("boundary");
    Path work = bench.newDirectory();
    String include = Command.in(work, bench.options().code(), "config", "--cflags").run().strip();
    Path library =
        bench.buildCode(
            sources.resolve("library.code"), "-t", "shared", "--header", work.resolve("library.h"));
    Path byHand =
        Files.move(
            bench.buildC(
                sources.resolve("by_hand.c"), include, "-include", "runtime.c", "-shared", "-fPIC"),
            work.resolve("by_hand.so"));
    Path host = bench.buildC(sources.resolve("host.c"), include, "-I" + work);
    Path caller = bench.buildCode(sources.resolve("caller.code"));

    var table = new Table("boundary", BY_HAND, INTO_CODE, "Code / C", INTO_SHARED, INTO_SOURCE);
    var typed = new Table("typed entry point", INTO_CODE, TYPED, "dispatch / typed");
    for (Call call : calls(bench.options().size())) {
      var contenders =
          new ArrayList<>(
              List.of(
                  call.by(BY_HAND, host, byHand, call.className()),
                  call.by(INTO_CODE, host, library, call.className()),
                  call.by(INTO_SHARED, caller, work, call.className()),
                  call.by(INTO_SOURCE, caller, "source", call.className())));
      if (call.elements() == 0) {
        contenders.add(call.by(TYPED, host, library, "typed"));
      }
      Timings timings = bench.race(contenders);
      double c = call.nanoseconds(timings, BY_HAND);
      double code = call.nanoseconds(timings, INTO_CODE);
      table.row(
          call.label(),
          c,
          code,
          code / c,
          call.nanoseconds(timings, INTO_SHARED),
          call.nanoseconds(timings, INTO_SOURCE));
      if (call.elements() == 0) {
        double direct = call.nanoseconds(timings, TYPED);
        typed.row(call.label(), code, direct, code / direct);
      }
    }
    table.print(bench.out());
    typed.print(bench.out());
  }

  private static List<Call> calls(Options.Size size) {
    long scale =
        switch (size) {
          case SMALL -> 1;
          case FULL -> 20;
          case LARGE -> 200;
        };
    var calls = new ArrayList<>(List.of(new Call("Add", 0, 250_000 * scale)));
    for (String className : List.of("Sum", "Double")) {
      for (long elements : new long[] {1_000, 100_000, 1_000_000}) {
        calls.add(new Call(className, elements, 1_000_000 * scale / elements));
      }
    }
    return calls;
  }
}
