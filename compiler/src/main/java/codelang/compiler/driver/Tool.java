package codelang.compiler.driver;

/** A program that builds use. Each is named by the variable of the same name, as in make. */
enum Tool {
  CC("cc", "the C compiler", "gcc or clang"),
  CXX("c++", "the C++ compiler", "g++ or clang"),
  AR("ar", "the archiver", "binutils"),
  NM("nm", "the symbol lister", "binutils"),
  OBJCOPY("objcopy", "the object copier", "binutils"),
  ADDR2LINE("addr2line", "the symboliser", "binutils"),
  PKG_CONFIG("pkg-config", "the library finder", "pkg-config");

  private final String usualCommand;
  private final String role;
  private final String provider;

  Tool(String usualCommand, String role, String provider) {
    this.usualCommand = usualCommand;
    this.role = role;
    this.provider = provider;
  }

  String usualCommand() {
    return usualCommand;
  }

  /** Returns what follows the prefix in the name of a cross tool. */
  String gnuName() {
    return this == CC ? "gcc" : this == CXX ? "g++" : usualCommand;
  }

  Failure missing(String command) {
    return missing(command, provider);
  }

  Failure missing(String command, String packages) {
    return new Failure(
        ("error: cannot run " + role + " '" + command + "'")
            + (" — install " + packages + ", or set " + name()));
  }
}
