package codelang.compiler.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import codelang.loader.SearchSettings;
import codelang.loader.bundled.BundledModule;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where an artifact will run.
 *
 * @param isStatic whether it is linked with no shared library, and so can load none
 */
public record Platform(Machine machine, Libc libc, boolean isStatic) {
  /** A C library. {@code DEFAULT} is whichever the user's C compiler has. */
  public enum Libc {
    DEFAULT,
    GLIBC,
    MUSL,
    WASI
  }

  /** What is built when no platform is asked for. */
  public static final Platform HOST = new Platform(Machine.host(), Libc.DEFAULT, false);

  public static final Platform WASM = new Platform(Machine.WASM32, Libc.WASI, true);

  /** Those that have names. */
  public static final List<Platform> LINUXES =
      List.of(
          new Platform(Machine.X86_64, Libc.GLIBC, false),
          new Platform(Machine.X86_64, Libc.MUSL, false),
          new Platform(Machine.ARM64, Libc.GLIBC, false),
          new Platform(Machine.ARM64, Libc.MUSL, false));

  private static final int ELF_MACHINE_OFFSET = 18;

  /** The modules with effects that need no more than WASI gives in a browser. */
  private static final Set<String> WASM_EFFECTS = Set.of("console", "env", "time", "uuid");

  /** All that browsers have had since 2023. */
  private static final List<String> WASM_COMPILER =
      List.of(
          "--target=wasm32-wasi",
          "-mbulk-memory",
          "-mnontrapping-fptoint",
          "-msign-ext",
          "-msimd128",
          "-fno-unroll-loops",
          "-ftls-model=local-exec",
          "-fno-pic",
          "-Qunused-arguments");

  /** The runtime's {@code platform/wasi.h} counts on the stack being first. */
  private static final List<String> WASM_LINKER =
      List.of("-nostartfiles", "-Wl,--stack-first,-z,stack-size=1048576");

  /** Each library that is loaded but not used would add to a program's start-up time. */
  private static final List<String> LINUX_LIBRARIES =
      List.of("-Wl,--as-needed", "-lm", "-ldl", "-pthread");

  public static Optional<Platform> named(String name) {
    return LINUXES.stream().filter(platform -> platform.name().equals(name)).findFirst();
  }

  public Platform asStatic() {
    return new Platform(machine, libc, true);
  }

  public boolean isWasm() {
    return machine == Machine.WASM32;
  }

  /** Returns its name on the command line, which is also the suffix of the modules made for it. */
  public String name() {
    return isWasm()
        ? SearchSettings.WASM
        : "linux-" + machine.inPlatform() + (libc == Libc.MUSL ? "-musl" : "");
  }

  /** Returns it in words that can follow "in" or "for". */
  public String phrase() {
    if (isWasm()) {
      return "WebAssembly";
    }
    return isStatic ? "a static executable for " + name() : name();
  }

  /** Tells whether the module can work here, given the packages that it needs. */
  public boolean supports(BundledModule module) {
    return !isWasm()
        || (module.pure() && module.packages().isEmpty())
        || WASM_EFFECTS.contains(module.name());
  }

  /** Tells whether this machine's own tools and libraries are the right ones. */
  public boolean isNative() {
    return libc == Libc.DEFAULT || (machine == Machine.host() && libc == hostLibc());
  }

  /** Returns the name of one of the GNU tools, such as {@code gcc}, when it is not native. */
  public String crossTool(String tool) {
    boolean readsObjects = Set.of("ar", "nm", "objcopy").contains(tool);
    if (isWasm()) {
      return tool.equals("gcc") ? "clang" : "wasm32-wasi-" + tool;
    }
    if (readsObjects && machine == Machine.host()) {
      return tool;
    }
    String system = libc == Libc.MUSL && !readsObjects ? "-linux-musl-" : "-linux-gnu-";
    return machine.inTriple() + system + tool;
  }

  /** Returns the Debian packages that have its C compiler and C library. */
  public String compilerPackages() {
    if (isWasm()) {
      return "clang, lld, wasi-libc and libclang-rt-dev-wasm32";
    }
    String gcc = "gcc-" + machine.inTriple().replace('_', '-') + "-linux-gnu";
    String architecture = machine == Machine.ARM64 ? "arm64" : "amd64";
    if (libc != Libc.MUSL) {
      return gcc + " and libc6-dev-" + architecture + "-cross";
    }
    return machine == Machine.host() ? "musl-tools" : gcc + " and musl-dev:" + architecture;
  }

  /**
   * Returns the arguments that make the C compiler do this work for this platform. Unoptimised
   * WebAssembly gives every temporary a place in the engine's stack, which would then overflow
   * before the runtime could notice.
   */
  public List<String> adapt(List<String> arguments) {
    if (!isWasm()) {
      return arguments;
    }
    Stream<String> optimised = arguments.stream().map(flag -> flag.equals("-O0") ? "-Os" : flag);
    return Stream.concat(optimised, WASM_COMPILER.stream()).toList();
  }

  /** Tells whether objcopy can make an object's symbols local. */
  public boolean canHideSymbols() {
    return !isWasm();
  }

  /** Returns the flags that follow all others when an executable or a shared library is linked. */
  public List<String> linkerFlags() {
    if (isWasm()) {
      return WASM_LINKER;
    }
    return isStatic ? List.of("-static", "-lm", "-pthread") : LINUX_LIBRARIES;
  }

  /** Tells whether an ELF object is for another processor than was asked for. */
  public boolean rejects(Path object) throws IOException {
    if (libc == Libc.DEFAULT || isWasm()) {
      return false;
    }
    try (InputStream in = Files.newInputStream(object)) {
      in.skipNBytes(ELF_MACHINE_OFFSET);
      return in.read() + 256 * in.read() != machine.inElfHeader();
    }
  }

  /** The JVM's own, which is the system's. */
  private static Libc hostLibc() {
    try {
      String mappings = Files.readString(Path.of("/proc/self/maps"), ISO_8859_1);
      return mappings.contains("/ld-musl-") ? Libc.MUSL : Libc.GLIBC;
    } catch (IOException e) {
      return Libc.GLIBC;
    }
  }
}
