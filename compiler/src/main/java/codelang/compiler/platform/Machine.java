package codelang.compiler.platform;

import codelang.loader.SearchSettings;

/** An instruction set. */
public enum Machine {
  X86_64("x86_64", "x86_64", 62),
  ARM64("arm64", "aarch64", 183),
  WASM32("wasm32", "wasm32", 0);

  private final String inPlatform;
  private final String inTriple;
  private final int inElfHeader;

  Machine(String inPlatform, String inTriple, int inElfHeader) {
    this.inPlatform = inPlatform;
    this.inTriple = inTriple;
    this.inElfHeader = inElfHeader;
  }

  static Machine host() {
    return SearchSettings.platform().endsWith(ARM64.inPlatform) ? ARM64 : X86_64;
  }

  String inPlatform() {
    return inPlatform;
  }

  String inTriple() {
    return inTriple;
  }

  int inElfHeader() {
    return inElfHeader;
  }
}
