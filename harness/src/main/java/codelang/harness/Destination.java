package codelang.harness;

import java.util.ArrayList;
import java.util.List;

/** A platform that tests build for, and how an x86-64 machine runs the result. */
public enum Destination {
  HOST("", "./program"),
  STATIC("--static", "./program"),
  MUSL("--platform linux-x86_64-musl", "./program", "x86_64-linux-musl-gcc"),
  STATIC_MUSL("--platform linux-x86_64-musl --static", "./program", "x86_64-linux-musl-gcc"),
  ARM64(
      "--platform linux-arm64",
      "qemu-aarch64 -L /usr/aarch64-linux-gnu ./program",
      "aarch64-linux-gnu-gcc",
      "qemu-aarch64"),
  WASM("--target wasm", "node program.mjs", "clang", "wasm-ld", "node");

  private final String options;
  private final String command;
  private final String tools;

  Destination(String options, String command, String... tools) {
    this.options = options;
    this.command = command;
    this.tools = String.join(" ", tools);
  }

  /** Skips the test unless the tools are there. */
  public Workspace needs(Workspace ws) {
    return ws.needs(words(tools).toArray(String[]::new));
  }

  /** Returns the arguments of {@code code} that build {@code ./program}. */
  public String[] build(String source, String... more) {
    var arguments = new ArrayList<>(List.of("build", source, "-o", "program"));
    arguments.addAll(words(options));
    arguments.addAll(List.of(more));
    return arguments.toArray(String[]::new);
  }

  public Outcome run(Workspace ws) {
    return ws.exec(words(command).toArray(String[]::new));
  }

  private static List<String> words(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
  }
}
