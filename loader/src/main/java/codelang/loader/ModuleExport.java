package codelang.loader;

import java.util.Locale;

/** The entry points that a module linked into the artifact may define. */
public enum ModuleExport {
  ABI_VERSION,
  DISPATCH,
  VARS,
  SET_INBOUND,
  INBOUND_REPLY,
  SERVING,
  DRAIN,
  SET_HOST_V2;

  /** Returns the name that a {@code .so} uses, such as {@code code_module_vars}. */
  public String symbol() {
    return "code_module_" + name().toLowerCase(Locale.ROOT);
  }

  /** Returns the name in an archive with this prefix. */
  public String symbol(String prefix) {
    return prefix + "_" + symbol();
  }
}
