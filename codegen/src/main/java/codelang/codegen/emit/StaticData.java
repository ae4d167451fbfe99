package codelang.codegen.emit;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Label;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The constants, tables and labels of one unit. Each is defined when it is first named. */
final class StaticData {
  private final Unit unit;
  private final Map<Object, String> statics = new HashMap<>();

  StaticData(Unit unit) {
    this.unit = unit;
  }

  /** A constant, boxed, as an expression. */
  String boxed(Constant constant) {
    return boxed(constant, "CODE_RT_BOX");
  }

  /** A constant, boxed, as the initialiser of a {@code CodeRtStatic}. */
  String initial(Constant constant) {
    return boxed(constant, "CODE_RT_STATIC_BOX");
  }

  private String boxed(Constant constant, String box) {
    if (constant instanceof Constant.Numeric number) {
      return C.bits(number.value());
    } else if (constant instanceof Constant.Simple simple) {
      return "CODE_RT_" + (simple == Constant.MISSING ? "NULL" : simple.name());
    } else if (constant instanceof Constant.Text text && text.length() == 1) {
      return C.call("CODE_RT_CHAR", Integer.toString(text.value().codePointAt(0)));
    }
    String tagAndAddress = statics.get(constant);
    if (tagAndAddress == null) {
      tagAndAddress =
          constant instanceof Constant.Text text
              ? literal(text)
              : pooled((Constant.Pooled) constant);
      statics.put(constant, tagAndAddress);
    }
    return C.call(box, tagAndAddress);
  }

  List<String> initialTexts(List<String> texts) {
    return texts.stream().map(text -> initial(Constant.of(text))).toList();
  }

  /** Each unit defines the literals that it uses, and the linker keeps one of each. */
  private String literal(Constant.Text text) {
    boolean isShared = text.type().isOnly(Kinds.LITERAL);
    String name = isShared ? "code_rt_text_" + C.mangle(text.value()) : unit.newStatic("text");
    String definition =
        C.call("CODE_RT_DEFINE_LITERAL", name, "" + text.length(), C.quote(text.value()));
    unit.define(
        unit.templates().of("statement", (isShared ? "CODE_RT_SHARED " : "static ") + definition));
    return "CODE_RT_TAG_LITERAL, &" + name;
  }

  private String pooled(Constant.Pooled constant) {
    List<String> items =
        constant.parts().stream().map(part -> element(part, constant.layout())).toList();
    String name = unit.newStatic("data");
    String size = Integer.toString(items.size());
    Shape shape = constant.shape();
    List<String> head =
        shape == null
            ? List.of("2", unit.layout(constant.layout()), size, size, name + ".items")
            : List.of("2", size, unit.shape(shape));
    String type =
        "static struct { "
            + (shape == null ? "CodeRtArray" : "CodeRtObject")
            + " head; "
            + staticType(constant.layout())
            + " items["
            + Math.max(1, items.size())
            + "]; } ";
    unit.define(
        unit.templates().of("initialiser", type + name, List.of(braced(head), braced(items))));
    return (shape == null ? "CODE_RT_TAG_ARRAY" : "CODE_RT_TAG_OBJECT") + ", &" + name;
  }

  /** The type of an element in static data, which is laid out as any other is. */
  private static String staticType(Layout layout) {
    String type =
        layout instanceof Packing packing
            ? "struct { " + String.join("; ", InlineRecords.members(packing)) + "; }"
            : C.elementType((Layout.Plain) layout);
    return type.replace("CodeRtValue", "CodeRtStatic");
  }

  private String element(Constant part, Layout layout) {
    if (layout instanceof Packing packing) {
      List<Constant> slots = ((Constant.Pooled) part).parts();
      return braced(
          packing.eachField().stream()
              .map(
                  field ->
                      "."
                          + InlineRecords.member(field)
                          + " = "
                          + element(slots.get(field.slot()), field.layout()))
              .toList());
    }
    return switch ((Layout.Plain) layout) {
      case BOOLEAN -> part.toString();
      case INT32 -> C.integer(((Constant.Numeric) part).value());
      case NUMBER -> C.real(((Constant.Numeric) part).value());
      case NONE, BOXED, UNPACKED -> initial(part);
    };
  }

  private static String braced(List<String> items) {
    return "{" + (items.isEmpty() ? "0" : String.join(", ", items)) + "}";
  }

  /** A static array of these items, or NULL if there are none. */
  String table(String elementType, List<String> items) {
    if (items.isEmpty()) {
      return "NULL";
    }
    String name = unit.newStatic("table");
    unit.define(
        unit.templates().of("initialiser", "static " + elementType + " " + name + "[]", items));
    return name;
  }

  /** A static array of boxed values, given their {@link #initial} forms. */
  String values(String qualifier, List<String> items) {
    return C.call("CODE_RT_VALUES", table(qualifier + "CodeRtStatic", items));
  }

  /** The address of a label. It is declared before its parts, which may lead back to it. */
  String label(Label label) {
    String address = statics.get(label);
    if (address == null) {
      String name = unit.newStatic("label");
      address = "&" + name;
      statics.put(label, address);
      unit.define(unit.templates().of("statement", "static const CodeRtLabel " + name));
      List<String> members =
          List.of(
              "CODE_RT_LABEL_" + label.form().name(),
              Integer.toString(label.parts().size()),
              initial(label.value()),
              table("const CodeRtLabel *const", label.parts().stream().map(this::label).toList()),
              values("const ", initialTexts(label.keys())));
      unit.define(unit.templates().of("initialiser", "static const CodeRtLabel " + name, members));
    }
    return address;
  }
}
