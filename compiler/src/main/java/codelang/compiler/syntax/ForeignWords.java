package codelang.compiler.syntax;

import org.jspecify.annotations.Nullable;

/** What to write for a word that starts a statement in other languages but is a plain name here. */
final class ForeignWords {
  private ForeignWords() {}

  static @Nullable String helpFor(String word) {
    return switch (word) {
      case "else", "elif", "elseif", "elsif" -> "write a second 'if' with the opposite condition";
      case "while" -> "write 'loop', and leave it with 'if not condition, break'";
      case "for", "foreach" -> "write 'loop item over items'";
      case "def", "fn", "func", "function" -> "define a handler: 'Name { field } => …'";
      case "var", "const" -> "'name = value' introduces a variable";
      case "import", "include", "require", "use" -> "write 'link \"name\" as name'";
      case "print", "println", "puts", "echo" ->
          "link \"console\" as console, then: emit Print { value = x } to console";
      default -> null;
    };
  }
}
