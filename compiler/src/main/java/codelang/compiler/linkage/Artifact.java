package codelang.compiler.linkage;

/** What a program is linked into. */
public enum Artifact {
  EXECUTABLE("entry/executable.c"),
  SHARED("entry/shared.c"),
  STATIC("entry/static.c");

  private final String entry;

  Artifact(String entry) {
    this.entry = entry;
  }

  /** Returns the part of the runtime through which this kind of artifact is entered. */
  String entry() {
    return entry;
  }
}
