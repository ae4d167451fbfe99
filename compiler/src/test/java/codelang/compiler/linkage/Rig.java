package codelang.compiler.linkage;

import codelang.harness.Checkout;
import codelang.harness.Outcome;
import codelang.harness.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A workspace with the C modules and hosts of {@code src/test/c/modules}, and ways to build them.
 */
final class Rig {
  /** How both the C and the Code are built. */
  enum Checks {
    NONE(""),
    ADDRESS("-fsanitize=address,undefined -fno-sanitize-recover=all"),
    THREAD("-fsanitize=thread");

    private final String flags;

    Checks(String flags) {
      this.flags = flags;
    }
  }

  /** Makes a program look for its shared libraries in its own directory. */
  static final String BESIDE = "-Wl,-rpath,'$ORIGIN'";

  final Workspace ws;
  private final Checks checks;

  Rig(Path directory, Checks checks) {
    Workspace plain = new Workspace(directory).copy("compiler/src/test/c/modules");
    this.checks = checks;
    this.ws =
        switch (checks) {
          case NONE -> plain;
          case ADDRESS -> plain.sanitized();
          case THREAD -> plain.with("CFLAGS", "-O1 " + checks.flags);
        };
  }

  Rig(Path directory) {
    this(directory, Checks.ADDRESS);
  }

  /** Runs the C compiler, which must have nothing to say. The arguments are read by a shell. */
  Rig cc(String arguments) {
    return compile("cc", arguments);
  }

  Rig compile(String compiler, String arguments) {
    ws.needs(compiler)
        .with("RUNTIME", Checkout.RUNTIME.toString())
        .shell(
            String.join(
                " ", compiler, "-Wall -Wextra -Werror -I\"$RUNTIME\"", checks.flags, arguments))
        .prints("");
    return this;
  }

  /** Builds {@code name.c} into {@code name.so}. */
  Rig module(String name) {
    return module(name, name, "");
  }

  Rig module(String source, String output, String flags) {
    return cc("-shared -fPIC " + flags + " " + source + ".c -o " + output + ".so");
  }

  /** Builds {@code store.c} into {@code libstore.a}. */
  Rig archive(String flags) {
    return cc(flags + " -c store.c && rm -f libstore.a && ar rc libstore.a store.o");
  }

  /** Builds Code into {@code name.so}. */
  Rig library(String name, String source) {
    return build(name, source, "-t", "shared", "-o", name + ".so");
  }

  Rig build(String name, String source, String... options) {
    var arguments = new ArrayList<>(List.of("build", name + ".code"));
    arguments.addAll(List.of(options));
    ws.write(name + ".code", source).code(arguments.toArray(String[]::new)).succeeds();
    return this;
  }

  Outcome run(String source) {
    return ws.run(source);
  }

  /** Builds a program that is expected to be refused. */
  Outcome refusal(String source, String... options) {
    var arguments = new ArrayList<>(List.of("build", "main.code"));
    arguments.addAll(List.of(options));
    return ws.write("main.code", source).code(arguments.toArray(String[]::new));
  }

  /** Returns the names that {@code nm} lists with these options. */
  List<String> symbols(String options, String file) {
    return ws.shell("nm -P " + options + " " + file)
        .succeeds()
        .out()
        .lines()
        .filter(line -> !line.endsWith(":"))
        .map(line -> line.replaceFirst("[ @].*", ""))
        .toList();
  }
}
