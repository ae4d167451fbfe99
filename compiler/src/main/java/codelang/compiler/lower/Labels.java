package codelang.compiler.lower;

import codelang.codegen.ir.Block;
import codelang.codegen.ir.Builder;
import codelang.codegen.ir.Constant;
import codelang.codegen.ir.Label.Form;
import codelang.codegen.ir.Op;
import codelang.codegen.ir.Value;
import codelang.codegen.type.Kinds;
import codelang.compiler.resolve.Label;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Lowers labels, and tests of them. */
final class Labels {
  private static final int MOST_SEPARATE_TESTS = 16;

  private final Map<String, Label> definitions;
  private final Map<String, codelang.codegen.ir.Label> named = new HashMap<>();

  Labels(Map<String, Label> definitions) {
    this.definitions = definitions;
  }

  codelang.codegen.ir.Label lower(Label label) {
    if (label instanceof Label.OfKind kind) {
      return node(Form.valueOf(kind.kind().name()), Constant.NULL, List.of());
    } else if (label instanceof Label.OfClass particle) {
      return node(Form.CLASS, Constant.of(particle.className()), List.of());
    } else if (label instanceof Label.Exactly exactly) {
      return node(Form.EQUAL, Expressions.constant(exactly.value()), List.of());
    } else if (label instanceof Label.Union union) {
      return node(Form.UNION, Constant.NULL, union.alternatives());
    } else if (label instanceof Label.ArrayOf array) {
      return node(Form.ARRAY_OF, Constant.NULL, List.of(array.element()));
    } else if (label instanceof Label.ObjectOf object) {
      return node(Form.OBJECT_OF, Constant.NULL, List.of(object.value()));
    } else if (label instanceof Label.Shape shape) {
      List<String> keys = shape.fields().stream().map(Label.Field::key).toList();
      var node =
          new codelang.codegen.ir.Label(
              shape.open() ? Form.OPEN_FIELDS : Form.CLOSED_FIELDS, Constant.NULL, keys);
      shape.fields().forEach(field -> node.parts().add(lower(field.label())));
      return node;
    }
    return label instanceof Label.Named name
        ? named(name.name())
        : node(Form.ANY, Constant.NULL, List.of());
  }

  private codelang.codegen.ir.Label node(Form form, Constant value, List<Label> parts) {
    var node = new codelang.codegen.ir.Label(form, value, List.of());
    parts.forEach(part -> node.parts().add(lower(part)));
    return node;
  }

  /** A union of one, which exists before its definition is lowered, since that may refer to it. */
  private codelang.codegen.ir.Label named(String name) {
    var node = named.get(name);
    if (node == null) {
      node = node(Form.UNION, Constant.NULL, List.of());
      named.put(name, node);
      node.parts().add(lower(Objects.requireNonNull(definitions.get(name))));
    }
    return node;
  }

  /** Tests the alternatives of a union one by one, so that each way knows what it has. */
  static void branch(
      Builder out, Value value, codelang.codegen.ir.Label label, Block ifIn, Block ifNot) {
    var pending = new ArrayDeque<>(List.of(label));
    for (int tests = 0; !pending.isEmpty(); tests++) {
      var next = pending.pop();
      if (next.form() == Form.UNION
          && tests + pending.size() + next.parts().size() <= MOST_SEPARATE_TESTS) {
        pending.addAll(next.parts());
      } else {
        Block otherwise = out.newBlock();
        out.branch(test(out, value, next), ifIn, otherwise);
        out.continueIn(otherwise);
      }
    }
    out.jump(ifNot);
  }

  /** The tests that inference can learn from have operations of their own. */
  static Value test(Builder out, Value value, codelang.codegen.ir.Label label) {
    if (label.form() == Form.CLASS) {
      return out.value(Op.IS_CLASS, ((Constant.Text) label.value()).value(), List.of(value));
    }
    int kinds = kinds(label);
    for (var part :
        label.form() == Form.UNION ? label.parts() : List.<codelang.codegen.ir.Label>of()) {
      if (kinds(part) == 0) {
        return out.value(Op.IS_IN, label, List.of(value));
      }
      kinds |= kinds(part);
    }
    if (kinds == Kinds.ANY) {
      return Constant.TRUE;
    }
    return kinds == 0
        ? out.value(Op.IS_IN, label, List.of(value))
        : out.value(Op.IS_KIND, kinds, List.of(value));
  }

  /** The kinds that a label stands for, or none if it is not that simple. */
  static int kinds(codelang.codegen.ir.Label label) {
    return switch (label.form()) {
      case ANY -> Kinds.ANY;
      case NUMBER -> Kinds.NUMBER;
      case STRING -> Kinds.STRING;
      case BOOLEAN -> Kinds.BOOLEAN;
      case NULL -> Kinds.NULL;
      case ARRAY -> Kinds.ARRAY;
      case OBJECT -> Kinds.OBJECT;
      default -> 0;
    };
  }
}
