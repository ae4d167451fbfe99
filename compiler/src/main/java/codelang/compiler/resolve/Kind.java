package codelang.compiler.resolve;

import org.jspecify.annotations.Nullable;

/** The six kinds of value. */
public enum Kind {
  NUMBER("Number"),
  STRING("String"),
  BOOLEAN("Boolean"),
  NULL("Null"),
  ARRAY("Array"),
  OBJECT("Object");

  private final String label;

  Kind(String label) {
    this.label = label;
  }

  /** The kind's name in a label. */
  public String label() {
    return label;
  }

  /** The kind with this name in a label, if there is one. */
  public static @Nullable Kind labelled(String name) {
    for (Kind kind : values()) {
      if (kind.label.equals(name)) {
        return kind;
      }
    }
    return null;
  }
}
