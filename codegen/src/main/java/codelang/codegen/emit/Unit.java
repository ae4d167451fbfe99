package codelang.codegen.emit;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Label;
import codelang.codegen.ir.Native;
import codelang.codegen.ir.Site;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stringtemplate.v4.ST;

/** One C file in the making. Naming something from it declares or defines that thing. */
final class Unit {
  private final Templates templates;
  private final Symbols symbols;
  private final Map<String, ST> declarations = new LinkedHashMap<>();
  private final List<ST> data = new ArrayList<>();
  private final List<String> functions = new ArrayList<>();
  private final Map<Object, String> statics = new HashMap<>();
  private final Map<String, String> helpers = new HashMap<>();
  private int staticCount;

  Unit(Templates templates, Symbols symbols) {
    this.templates = templates;
    this.symbols = symbols;
  }

  Templates templates() {
    return templates;
  }

  Symbols symbols() {
    return symbols;
  }

  void define(ST definition) {
    data.add(definition);
  }

  void addFunction(ST function) {
    functions.add(templates.render(function));
  }

  String render() {
    return templates.render(
        templates.of("unit", List.copyOf(declarations.values()), data, functions));
  }

  private String declare(String name, String declaration) {
    if (!declarations.containsKey(name)) {
      declarations.put(name, templates.of("statement", declaration));
    }
    return name;
  }

  Signature function(Function function) {
    Signature signature = symbols.signature(function);
    if (!declarations.containsKey(signature.name())) {
      if (signature.returnsStruct()) {
        String name = signature.structName();
        declarations.put(name, templates.of("structure", name, signature.members()));
      }
      declare(signature.name(), signature.declaration());
    }
    return signature;
  }

  String particle(Native particle) {
    return declare(particle.symbol(), "CodeRtParticleFunction " + particle.symbol());
  }

  String global(Global global) {
    String name = Symbols.global(global);
    return declare(name, "extern " + Repr.of(global).declare(name));
  }

  String depth(String className) {
    String name = symbols.depth(className);
    return declare(name, "extern uint32_t " + name);
  }

  /** The address of a shape. */
  String shape(Shape shape) {
    String name = symbols.shape(shape);
    return "&" + declare(name, "extern CodeRtShape " + name);
  }

  String layout(Layout layout) {
    return layout instanceof Packing packing
        ? C.binary("CODE_RT_LAYOUT_PACKED", "+", "" + symbols.index(packing))
        : C.layout((Layout.Plain) layout);
  }

  /** The C type of an element in a layout. */
  String elementType(Layout layout) {
    if (!(layout instanceof Packing packing)) {
      return C.elementType((Layout.Plain) layout);
    }
    String name = "Packed" + symbols.index(packing);
    declarations.computeIfAbsent(
        name, key -> templates.of("structure", name, InlineRecords.members(packing)));
    return name;
  }

  /** The address of a site. */
  String site(Site site) {
    String table = symbols.sites(site);
    return "&"
        + declare(table, "extern const CodeRtSite " + table + "[]")
        + "["
        + site.number()
        + "]";
  }

  /** The address of a new cache for one field access. */
  String fieldCache() {
    String name = newStatic("cache");
    define(templates.of("statement", "static CodeRtFieldCache " + name));
    return "&" + name;
  }

  /** The name of a static function without a result. Those with the same text are one. */
  String helper(String kind, String parameters, Body body) {
    return helpers.computeIfAbsent(
        templates.render(body.finish(parameters)),
        text -> {
          String name = newStatic(kind);
          addFunction(body.finish("static void " + C.call(name, parameters)));
          return name;
        });
  }

  String newStatic(String kind) {
    return kind + staticCount++;
  }

  /** A constant, boxed, in a form that may initialise static data. */
  String boxed(Constant constant) {
    if (constant instanceof Constant.Numeric number) {
      return C.bits(number.value());
    } else if (constant instanceof Constant.Simple simple) {
      return "CODE_RT_" + (simple == Constant.MISSING ? "NULL" : simple.name());
    } else if (constant instanceof Constant.Text text && text.length() == 1) {
      return C.call("CODE_RT_CHAR", Integer.toString(text.value().codePointAt(0)));
    }
    String boxed = statics.get(constant);
    if (boxed == null) {
      boxed =
          constant instanceof Constant.Text text
              ? literal(text)
              : pooled((Constant.Pooled) constant);
      statics.put(constant, boxed);
    }
    return boxed;
  }

  List<String> boxedTexts(List<String> texts) {
    return texts.stream().map(text -> boxed(Constant.of(text))).toList();
  }

  /** Each unit defines the literals that it uses, and the linker keeps one of each. */
  private String literal(Constant.Text text) {
    boolean isShared = text.type().isOnly(Kinds.LITERAL);
    String name = isShared ? "code_rt_text_" + C.mangle(text.value()) : newStatic("text");
    String definition =
        C.call("CODE_RT_DEFINE_LITERAL", name, "" + text.length(), C.quote(text.value()));
    define(templates.of("statement", (isShared ? "CODE_RT_SHARED " : "static ") + definition));
    return C.call("CODE_RT_BOX", "CODE_RT_TAG_LITERAL", "&" + name);
  }

  private String pooled(Constant.Pooled constant) {
    List<String> items =
        constant.parts().stream().map(part -> element(part, constant.layout())).toList();
    String name = newStatic("data");
    String size = Integer.toString(items.size());
    Shape shape = constant.shape();
    List<String> head =
        shape == null
            ? List.of("2", layout(constant.layout()), size, size, name + ".items")
            : List.of("2", size, shape(shape));
    String type =
        "static struct { "
            + (shape == null ? "CodeRtArray" : "CodeRtObject")
            + " head; "
            + elementType(constant.layout())
            + " items["
            + Math.max(1, items.size())
            + "]; } ";
    define(templates.of("initialiser", type + name, List.of(braced(head), braced(items))));
    return C.call(
        "CODE_RT_BOX", shape == null ? "CODE_RT_TAG_ARRAY" : "CODE_RT_TAG_OBJECT", "&" + name);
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
      case NONE, BOXED, UNPACKED -> boxed(part);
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
    String name = newStatic("table");
    define(templates.of("initialiser", "static " + elementType + " " + name + "[]", items));
    return name;
  }

  /** The address of a label. It is declared before its parts, which may lead back to it. */
  String label(Label label) {
    String address = statics.get(label);
    if (address == null) {
      String name = newStatic("label");
      address = "&" + name;
      statics.put(label, address);
      define(templates.of("statement", "static const CodeRtLabel " + name));
      List<String> members =
          List.of(
              "CODE_RT_LABEL_" + label.form().name(),
              Integer.toString(label.parts().size()),
              boxed(label.value()),
              table("const CodeRtLabel *const", label.parts().stream().map(this::label).toList()),
              table("const CodeRtValue", boxedTexts(label.keys())));
      define(templates.of("initialiser", "static const CodeRtLabel " + name, members));
    }
    return address;
  }
}
