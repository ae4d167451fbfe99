package codelang.compiler.linkage;

import codelang.compiler.platform.Platform;

/** What a program is linked into. */
public enum Artifact {
  EXECUTABLE("entry/executable.c"),
  SHARED("entry/shared.c"),
  STATIC("entry/static.c"),
  /** Both a program and a library: its host chooses. */
  WASM("entry/wasm.c");

  private final String entry;

  Artifact(String entry) {
    this.entry = entry;
  }

  /** Returns the part of the runtime through which this kind of artifact is entered. */
  String entry(Platform platform) {
    return this == EXECUTABLE && platform.isStatic() ? "entry/static_executable.c" : entry;
  }

  public boolean runsAsProgram() {
    return this == EXECUTABLE || this == WASM;
  }
}
