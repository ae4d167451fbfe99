package codelang.compiler.driver;

import codelang.codegen.ir.Tier;
import codelang.compiler.platform.Platform;
import java.util.ArrayList;
import java.util.List;

/** The flags that the C tools get, here and in the Makefile of {@code --target c}. */
final class Flags {
  /**
   * Unaligned, a tight loop's speed would depend on where the linker happens to put it. Fields that
   * are loaded in pairs would wait for the single stores that last wrote them.
   */
  static final List<String> HOT =
      List.of(
          "-O2",
          "-ftree-vectorize",
          "-fno-tree-slp-vectorize",
          "-funswitch-loops",
          "-fpeel-loops",
          "-fno-trapping-math",
          "-falign-loops=32");

  /** Passes of gcc that are slow on long, flat functions, and find little that ours have left. */
  static final List<String> SPARING_GCC =
      List.of(
          "-fno-gcse",
          "-fno-dce",
          "-fno-tree-pta",
          "-fno-rerun-cse-after-loop",
          "-fno-schedule-insns2");

  /**
   * For the runtime and generated C. They follow {@code CFLAGS}, which must not change the dialect
   * or the arithmetic, nor turn a warning in C that the user never wrote into an error. LTO would
   * redo at each link the work that the cache has kept.
   */
  static final List<String> REQUIRED =
      List.of(
          "-std=c11",
          "-w",
          "-fPIC",
          "-fvisibility=hidden",
          "-ffunction-sections",
          "-fdata-sections",
          "-fno-lto",
          "-fno-fast-math",
          "-ffp-contract=off",
          "-fno-math-errno");

  /** For a C or C++ file that a {@code link} names. Objcopy cannot hide symbols in LTO objects. */
  static final List<String> MODULE = List.of("-fPIC", "-fno-lto");

  /** Makes the runtime allocate with plain {@code malloc}, where a sanitizer sees every block. */
  static final String CHECKING = "-DCODE_RT_CHECKING";

  static final String SANITIZE = "-fsanitize";

  /**
   * These end a link's flags. After {@code -Ofast} or {@code -ffast-math}, wherever it was given,
   * the compiler would link code that makes the processor drop tiny numbers.
   */
  static final List<String> EXACT_MATH =
      List.of("-O2", "-fno-fast-math", "-fno-unsafe-math-optimizations");

  static final List<String> LINK = List.of("-Wl,--gc-sections");

  private Flags() {}

  /** The C compiler's time goes where the program's is expected to. */
  static List<String> level(Tier tier, boolean debug) {
    if (debug) {
      return List.of("-O0", "-g1");
    }
    return switch (tier) {
      case COLD -> List.of("-O0");
      case TYPED -> List.of("-Og");
      case SPECULATED -> HOT;
    };
  }

  /** In WebAssembly the runtime is most of the download, and is hardly slower for being small. */
  static List<String> runtime(Platform platform) {
    return platform.isWasm() ? List.of("-Oz") : HOT;
  }

  /** Returns the flags of a shared library whose {@link #versionScript} is in this file. */
  static List<String> shared(String soname, String versionScriptFile) {
    return List.of(
        "-shared",
        "-Wl,-Bsymbolic",
        "-Xlinker",
        "-soname=" + soname,
        "-Wl,--version-script=" + versionScriptFile);
  }

  static String versionScript(List<String> exports) {
    var script = new StringBuilder("{\n  global:\n");
    exports.forEach(symbol -> script.append("    \"").append(symbol).append("\";\n"));
    return script.append("  local: *;\n};\n").toString();
  }

  /** Returns the arguments with which objcopy makes every other symbol local. */
  static List<String> keepOnly(List<String> exports) {
    return exports.stream().map(symbol -> "--keep-global-symbol=" + symbol).toList();
  }

  /** Drops {@code -MD} and its like. */
  static List<String> withoutRules(List<String> flags) {
    var kept = new ArrayList<String>();
    boolean isValue = false;
    for (String flag : flags) {
      if (!isValue && !flag.startsWith("-M") && !flag.startsWith("-Wp,-M")) {
        kept.add(flag);
      }
      isValue = !isValue && List.of("-MF", "-MT", "-MQ", "-MJ").contains(flag);
    }
    return kept;
  }

  @SafeVarargs
  static List<String> join(List<String>... lists) {
    var joined = new ArrayList<String>();
    for (List<String> list : lists) {
      joined.addAll(list);
    }
    return joined;
  }
}
