package codelang.codegen.select;

import static codelang.codegen.low.Expr.call;
import static codelang.codegen.low.Expr.integer;
import static codelang.codegen.low.Expr.name;

import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Label;
import codelang.codegen.low.Declaration;
import codelang.codegen.low.Expr;
import codelang.codegen.low.Names;
import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Packing;
import codelang.codegen.type.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The constants, tables and labels of one unit. Each is defined when it is first named. */
final class StaticData {
  /** The count of a static block, which is thus never freed and never taken for unshared. */
  private static final Expr IMMORTAL = integer(2);

  private final Unit unit;
  private final Map<Object, String> names = new HashMap<>();

  StaticData(Unit unit) {
    this.unit = unit;
  }

  /** A constant, boxed, as an expression. */
  Expr boxed(Constant constant) {
    return constant instanceof Constant.Text text && text.length() != 1
        ? call("CODE_RT_TEXT", name(block(text)))
        : boxed(constant, "CODE_RT_BOX");
  }

  /** A constant, boxed, as the initialiser of a {@code CodeRtStatic}. */
  Expr initial(Constant constant) {
    return boxed(constant, "CODE_RT_STATIC_BOX");
  }

  private Expr boxed(Constant constant, String box) {
    if (constant instanceof Constant.Numeric number) {
      return name("0x" + Long.toHexString(~Double.doubleToLongBits(number.value())) + "ull");
    } else if (constant instanceof Constant.Simple simple) {
      return name("CODE_RT_" + (simple == Constant.MISSING ? "NULL" : simple.name()));
    } else if (constant instanceof Constant.Text text && text.length() == 1) {
      return call("CODE_RT_CHAR", integer(text.value().codePointAt(0)));
    }
    String tag =
        constant instanceof Constant.Pooled pooled
            ? (pooled.shape() == null ? "ARRAY" : "OBJECT")
            : "LITERAL";
    return call(box, name("CODE_RT_TAG_" + tag), name(block(constant)).address());
  }

  private String block(Constant constant) {
    String name = names.get(constant);
    if (name == null) {
      name =
          constant instanceof Constant.Text text
              ? literal(text)
              : pooled((Constant.Pooled) constant);
      names.put(constant, name);
    }
    return name;
  }

  /** Each unit defines the literals that it uses, and the linker keeps one of each. */
  private String literal(Constant.Text text) {
    boolean isShared = text.type().isOnly(Kinds.LITERAL);
    String name = isShared ? "code_rt_text_" + Names.mangle(text.value()) : unit.newStatic("text");
    Expr definition =
        call(
            "CODE_RT_DEFINE_LITERAL",
            name(name),
            integer(text.length()),
            new Expr.Text(text.value()));
    unit.define(new Declaration.Expansion(isShared ? "CODE_RT_SHARED" : "static", definition));
    return name;
  }

  private String pooled(Constant.Pooled constant) {
    List<Expr> items =
        constant.parts().stream().map(part -> element(part, constant.layout())).toList();
    String name = unit.newStatic("data");
    Expr size = integer(items.size());
    Shape shape = constant.shape();
    Expr head =
        shape == null
            ? call(
                "CODE_RT_STATIC_ARRAY",
                IMMORTAL,
                unit.layout(constant.layout()),
                size,
                name(name).dot("items"))
            : new Expr.Braces(List.of(IMMORTAL, size, unit.shape(shape)));
    String type =
        "static struct { "
            + (shape == null ? "CodeRtArray" : "CodeRtObject")
            + " head; "
            + unit.elementType(constant.layout(), "CodeRtStatic")
            + " items["
            + Math.max(1, items.size())
            + "]; }";
    unit.define(type, name, new Expr.Braces(List.of(head, new Expr.Braces(items))));
    return name;
  }

  private Expr element(Constant part, Layout layout) {
    if (layout instanceof Packing packing) {
      List<Constant> slots = ((Constant.Pooled) part).parts();
      return new Expr.Braces(
          packing.eachField().stream()
              .map(
                  field ->
                      element(slots.get(field.slot()), field.layout())
                          .initialising(Unit.member(field)))
              .toList());
    }
    Repr repr = Repr.of((Layout.Plain) layout);
    return repr == Repr.BOXED ? initial(part) : value(part, repr);
  }

  /** A constant, as it is held in some way. */
  Expr value(Constant constant, Repr repr) {
    if (constant instanceof Constant.Numeric number && repr == Repr.REAL) {
      return Expr.real(number.value());
    } else if (constant instanceof Constant.Numeric number && repr == Repr.INTEGER) {
      return integer((long) Math.max(-0x1p62, number.value()));
    } else if (repr == Repr.BOOLEAN && constant.type().isOnly(Kinds.BOOLEAN)) {
      return constant == Constant.TRUE ? Expr.TRUE : Expr.FALSE;
    }
    return Repr.BOXED.convert(boxed(constant), repr);
  }

  /** A static array of these items, or NULL if there are none. */
  Expr table(String elementType, List<Expr> items) {
    if (items.isEmpty()) {
      return Expr.NULL;
    }
    String name = unit.newStatic("table");
    unit.define("static " + elementType, name + "[]", new Expr.Braces(items));
    return name(name);
  }

  /** A static array of Strings, with anything else after them. */
  Expr texts(String qualifier, List<String> texts, Expr... rest) {
    var items = new ArrayList<Expr>();
    texts.forEach(text -> items.add(initial(Constant.of(text))));
    items.addAll(List.of(rest));
    return call("CODE_RT_VALUES", table(qualifier + "CodeRtStatic", items));
  }

  /** The address of a label. It is declared before its parts, which may lead back to it. */
  Expr label(Label label) {
    String name = names.get(label);
    if (name == null) {
      name = unit.newStatic("label");
      names.put(label, name);
      unit.define("static const CodeRtLabel", name, null);
      List<Expr> members =
          List.of(
              name("CODE_RT_LABEL_" + label.form().name()),
              integer(label.parts().size()),
              initial(label.value()),
              table("const CodeRtLabel *const", label.parts().stream().map(this::label).toList()),
              texts("const ", label.keys()));
      unit.define("static const CodeRtLabel", name, new Expr.Braces(members));
    }
    return name(name).address();
  }
}
