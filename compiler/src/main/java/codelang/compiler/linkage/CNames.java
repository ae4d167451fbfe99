package codelang.compiler.linkage;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Chooses the names in one scope of a header, keeping a program's spelling wherever C can. */
final class CNames {
  /** The keywords of C and C++, and the lower-case macros of the usual headers and compilers. */
  private static final Set<String> RESERVED =
      Set.of(
          """
          alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char \
          char8_t char16_t char32_t class co_await co_return co_yield compl complex concept const \
          const_cast consteval constexpr constinit continue decltype default delete do double \
          dynamic_cast else enum errno explicit export extern false float for friend goto i386 if \
          imaginary inline int linux long mutable namespace new noexcept noreturn not not_eq \
          nullptr operator or or_eq private protected public register reinterpret_cast requires \
          restrict return short signed sizeof static static_assert static_cast stderr stdin stdout \
          struct switch template this thread_local throw true try typedef typeid typename typeof \
          typeof_unqual union unix unsigned using virtual void volatile wchar_t while xor xor_eq\
          """
              .split(" ", -1));

  private final Set<String> taken;

  CNames(String... taken) {
    this.taken = new HashSet<>(List.of(taken));
  }

  /** Returns what a library's symbols start with. */
  static String prefix(String name) {
    String prefix = name.replaceAll("[^A-Za-z0-9_]", "_");
    return prefix.isEmpty() || Character.isDigit(prefix.charAt(0)) ? "_" + prefix : prefix;
  }

  /** Returns a name that stands by itself. One that might be a keyword or a macro ends in "_". */
  String plain(String name) {
    String ascii = ascii(name);
    if (ascii.isEmpty() || Character.isDigit(ascii.charAt(0)) || ascii.startsWith("_")) {
      return unique("field" + ascii);
    }
    return unique(
        RESERVED.contains(ascii) || Character.isUpperCase(ascii.charAt(0)) ? ascii + "_" : ascii);
  }

  /** Returns a name that will follow a prefix. */
  String suffix(String name) {
    return unique(ascii(name));
  }

  private String unique(String wanted) {
    String name = wanted;
    for (int n = 2; !taken.add(name); n++) {
      name = wanted + n;
    }
    return name;
  }

  private static String ascii(String name) {
    var ascii = new StringBuilder();
    for (int c : name.codePoints().toArray()) {
      if (c < 128 && (Character.isLetterOrDigit(c) || c == '_')) {
        ascii.append((char) c);
      } else {
        ascii.append(String.format(Locale.ROOT, "u%04x", c));
      }
    }
    return ascii.toString();
  }
}
