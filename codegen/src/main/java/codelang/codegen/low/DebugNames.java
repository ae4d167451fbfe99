package codelang.codegen.low;

import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * The names under which a debugger knows handlers and variables. They are C identifiers, so each is
 * the name in Code unless C could take that for something else.
 */
public final class DebugNames {
  public static final String TOP_LEVEL = "top_level";

  private static final String COPY = "__copy";

  /** C's keywords, what the runtime's headers define, what might be a macro, and our own names. */
  private static final Pattern TAKEN =
      Pattern.compile(
          "(auto|bool|case|char|const|default|do|double|else|enum|extern|float|for|goto|inline|int"
              + "|long|register|restrict|short|signed|sizeof|static|struct|switch|typedef|union"
              + "|unsigned|void|volatile|while|(size|ptrdiff|wchar|max_align|u?int\\w+)_t"
              + "|[A-Z][A-Z0-9_]+|va_list|(code_|Code[A-Z_]|Answer_|Packed(Value|Static)|_[A-Z]).*)_*");

  private DebugNames() {}

  /** Different names give different identifiers. */
  public static String of(String name) {
    if (name.startsWith("__") || !name.codePoints().allMatch(DebugNames::suitsC)) {
      return "Code_" + Names.mangle(name);
    }
    return TAKEN.matcher(name).matches() ? name + "_" : name;
  }

  private static boolean suitsC(int c) {
    return c == '_'
        || (Character.isLetterOrDigit(c) && Character.getType(c) != Character.MODIFIER_LETTER);
  }

  /** The name of one of several functions that a handler, or the top level, was made into. */
  public static String ofCopy(String original, String which) {
    return which.isEmpty() ? original : original + COPY + Names.mangle(which);
  }

  /** Undoes {@link #ofCopy}, and the suffix that a C compiler gives to its own copies. */
  public static String withoutSuffix(String function) {
    return function.replaceFirst("(" + COPY + "|\\.).*", "");
  }

  /** The identifier in ASCII, by universal character names. */
  public static String spelt(String identifier) {
    var spelling = new StringBuilder();
    identifier
        .codePoints()
        .forEach(
            c ->
                spelling.append(
                    c < 0x80 ? Character.toString(c) : "\\U" + HexFormat.of().toHexDigits(c)));
    return spelling.toString();
  }
}
