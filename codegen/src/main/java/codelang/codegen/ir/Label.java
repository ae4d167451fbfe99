package codelang.codegen.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A node of a label after {@code ∈}. Named types make cycles, so its parts are added later. */
public final class Label {
  /** The runtime's kinds of label, under the same names. */
  public enum Form {
    ANY,
    NUMBER,
    STRING,
    BOOLEAN,
    NULL,
    ARRAY,
    OBJECT,
    CLASS,
    EQUAL,
    UNION,
    ARRAY_OF,
    OBJECT_OF,
    CLOSED_FIELDS,
    OPEN_FIELDS
  }

  private final Form form;
  private final Constant value;
  private final List<String> keys;
  private final List<Label> parts = new ArrayList<>();

  public Label(Form form, Constant value, List<String> keys) {
    this.form = form;
    this.value = value;
    this.keys = List.copyOf(keys);
  }

  public Label(Form form) {
    this(form, Constant.NULL, List.of());
  }

  public Form form() {
    return form;
  }

  public Constant value() {
    return value;
  }

  public List<String> keys() {
    return keys;
  }

  public List<Label> parts() {
    return parts;
  }

  @Override
  public String toString() {
    return form.name().toLowerCase(Locale.ROOT);
  }
}
