package codelang.codegen;

import codelang.codegen.analysis.CallGraph;
import codelang.codegen.ir.Block;
import codelang.codegen.ir.Cases;
import codelang.codegen.ir.Function;
import codelang.codegen.ir.Global;
import codelang.codegen.ir.Instruction;
import codelang.codegen.ir.Label;
import codelang.codegen.ir.Native;
import codelang.codegen.ir.Program;
import codelang.codegen.ir.Register;
import codelang.codegen.ir.Site;
import codelang.codegen.ir.Value;
import codelang.codegen.pass.ProgramContext;
import codelang.codegen.type.Shape;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Spells out all that the C of some separate functions depends on: their lowered IR, and what they
 * may know of the rest of the program. Each text follows its length, so no two spellings are alike.
 */
final class Fingerprint {
  private final Program program;
  private final CallGraph graph;
  private final StringBuilder out = new StringBuilder();
  private final Map<Label, Integer> labels = new HashMap<>();

  /** Those that the current function names, in order. */
  private final Set<Global> globals = new LinkedHashSet<>();

  private @Nullable Site site;

  private Fingerprint(ProgramContext part) {
    program = part.ir();
    graph = part.callGraph();
  }

  /** The settings are whatever else the result depends on. */
  static String of(ProgramContext part, List<Function> functions, String settings) {
    var print = new Fingerprint(part);
    print.text(settings).text(part.ir().isLibrary());
    functions.forEach(print::function);
    return print.out.toString();
  }

  private Fingerprint number(int number) {
    out.append(number).append(' ');
    return this;
  }

  private Fingerprint text(@Nullable Object subject) {
    String text = String.valueOf(subject);
    out.append(text.length()).append(':').append(text);
    return this;
  }

  private void texts(List<String> texts) {
    number(texts.size());
    texts.forEach(this::text);
  }

  private void function(Function function) {
    globals.clear();
    function.forEachInstruction(
        instruction -> {
          if (instruction.attribute() instanceof Global global) {
            globals.add(global);
          }
        });
    signature(function);
    globals.forEach(global -> text(graph.mayWrite(function, global)));
    site(function.header());
    number(function.registerCount()).number(function.blockCount()).number(function.blocks().size());
    for (Block block : function.blocks()) {
      number(block.id()).number(block.isCold() ? 1 : 0).values(block.parameters());
      number(block.instructions().size());
      block.instructions().forEach(this::instruction);
    }
  }

  private void signature(Function function) {
    text(function.name()).text(function.role()).number(function.parameters().size());
  }

  @SuppressWarnings("EnumOrdinal") // A fingerprint is compared only with others of this compiler.
  private void instruction(Instruction instruction) {
    number(instruction.op().ordinal()).attribute(instruction.attribute());
    values(instruction.operands());
    values(instruction.results());
    number(instruction.edges().size());
    instruction.edges().forEach(edge -> number(edge.target().id()).values(edge.arguments()));
    site(instruction.site());
    if (!graph.callees(instruction).isEmpty()) {
      BitSet touched = graph.touchedByCallees(instruction);
      for (Global global : globals) {
        out.append(
            !touched.get(graph.index(global))
                ? '-'
                : graph.mayWrite(instruction, global) ? 'w' : 'r');
      }
    }
  }

  private void values(List<? extends Value> values) {
    number(values.size());
    for (Value value : values) {
      if (value instanceof Register register) {
        number(register.id()).text(register.name());
      } else {
        text(value);
      }
    }
  }

  /** Most attributes are told apart by how they print. */
  private void attribute(@Nullable Object attribute) {
    if (attribute instanceof Function callee) {
      signature(callee);
    } else if (attribute instanceof Shape shape) {
      text(shape.firstField()).text(shape.className()).texts(shape.keys());
    } else if (attribute instanceof Cases cases) {
      texts(cases.classes());
      cases.classes().forEach(name -> number(program.classes().indexOf(name)));
    } else if (attribute instanceof Native particle) {
      text(particle).number(particle.link());
    } else if (attribute instanceof Label label) {
      label(label);
    } else {
      text(attribute == null ? "" : attribute);
    }
  }

  private void label(Label label) {
    Integer earlier = labels.putIfAbsent(label, labels.size());
    number(earlier == null ? -1 : earlier);
    if (earlier == null) {
      text(label).text(label.value()).texts(label.keys());
      number(label.parts().size());
      label.parts().forEach(this::label);
    }
  }

  private void site(@Nullable Site next) {
    if (next == null) {
      number(-1);
      return;
    }
    number(next.number()).number(next.column());
    if (site == null || site.line() != next.line() || !site.file().equals(next.file())) {
      out.append('@');
      text(next.file()).number(next.line()).text(next.text().get());
    }
    site = next;
  }
}
