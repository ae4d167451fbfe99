package codelang.fuzz;

/** The kinds of library that a batch may have beside its executable, which is then the host. */
enum Library {
  SHARED("shared", ".so", "dynamic"),
  STATIC("static", ".a", "static");

  /** What the host links, and its name for it. */
  static final String NAME = "library";

  final String target;
  final String linkMode;
  private final String extension;

  Library(String target, String extension, String linkMode) {
    this.target = target;
    this.extension = extension;
    this.linkMode = linkMode;
  }

  String source() {
    return target + ".code";
  }

  String artifact() {
    return NAME + extension;
  }
}
