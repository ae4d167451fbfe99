package codelang.codegen.ir;

import codelang.codegen.type.Kinds;
import codelang.codegen.type.Layout;
import codelang.codegen.type.Numbers;
import codelang.codegen.type.Packings;
import codelang.codegen.type.Shape;
import codelang.codegen.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads IR in the notation of {@link Printer}. Types are left to inference, except that those of an
 * entry's parameters say what the runtime passes.
 */
public final class Parser {
  private static final Pattern HEADER =
      Pattern.compile("function (.+?) \\[(\\w+), (\\w+)(, hot)?\\]( -> .*)?");
  private static final Pattern LABEL = Pattern.compile("(b\\d+)(?:\\((.*)\\))?:( cold)?");
  private static final Pattern INSTRUCTION =
      Pattern.compile("(?:(.+?) = )?(\\w+)(?:\\[(.*?)\\])?(?: (?!->)(.+?))?(?: -> (.+))?");
  private static final Pattern EDGE = Pattern.compile("(b\\d+)(?:\\((.*?)\\))?");
  private static final Pattern REGISTER = Pattern.compile("(\\w*)%\\d+");
  private static final Pattern VALUE = Pattern.compile("\"[^\"]*\"|[^, ]+");
  private static final Pattern SHAPE = Pattern.compile("(\\w*)\\{(.*)\\}");
  private static final Map<String, Type> TYPES =
      Map.of(
          "number", Type.NUMBER,
          "int", Type.of(Numbers.INT32),
          "string", Type.STRING,
          "boolean", Type.BOOLEAN,
          "dynamic", Type.ANY);
  private static final Map<String, Integer> KINDS =
      Map.of("number", Kinds.NUMBER, "string", Kinds.STRING, "array", Kinds.ARRAY);

  private final Map<String, Function> functions = new LinkedHashMap<>();
  private final Map<String, Global> globals = new LinkedHashMap<>();
  private final Map<String, Block> blocks = new HashMap<>();
  private final Map<String, Register> registers = new HashMap<>();
  private Function function;
  private Block block;

  private Parser() {}

  /** The program is a library if it has the entry that a host calls. */
  public static Program parse(String text) {
    var parser = new Parser();
    List<String> lines =
        text.lines()
            .map(line -> line.replaceFirst("  \\| .*", "").strip())
            .filter(line -> !line.isEmpty() && !line.startsWith("global "))
            .toList();
    lines.stream().map(HEADER::matcher).filter(Matcher::matches).forEach(parser::declare);
    lines.forEach(parser::read);
    parser.endFunction();
    List<String> classes =
        parser.functions.values().stream()
            .filter(each -> each.role() == Function.Role.HANDLER)
            .map(Function::name)
            .toList();
    return new Program(
        new ArrayList<>(parser.functions.values()),
        new ArrayList<>(parser.globals.values()),
        classes,
        new LinkedHashSet<>(),
        new ArrayList<>(),
        new Packings(),
        parser.functions.containsKey(Program.DISPATCH));
  }

  private void declare(Matcher header) {
    var declared = new Function(header.group(1), constant(Function.Role.class, header.group(2)));
    declared.setTier(constant(Tier.class, header.group(3)));
    declared.setHot(header.group(4) != null);
    functions.put(declared.name(), declared);
  }

  private void read(String line) {
    Matcher header = HEADER.matcher(line);
    Matcher label = LABEL.matcher(line);
    if (header.matches()) {
      endFunction();
      block = null;
      function = functions.get(header.group(1));
      registers.clear();
      blocks.clear();
      blocks.put("b0", function.entry());
    } else if (label.matches() && function != null) {
      startBlock(label);
    } else if (block != null) {
      block.add(instruction(match(INSTRUCTION, line)));
    } else {
      throw new IllegalArgumentException("outside any block: " + line);
    }
  }

  private void endFunction() {
    blocks.forEach(
        (name, each) -> {
          if (each.instructions().isEmpty()) {
            throw new IllegalArgumentException(function + " has no block " + name);
          }
        });
  }

  private void startBlock(Matcher label) {
    block = block(label.group(1));
    block.setCold(label.group(3) != null);
    block.parameters().addAll(definitions(label.group(2)));
    if (block == function.entry() && function.role() == Function.Role.ENTRY) {
      var types = new ArrayList<Type>();
      for (String parameter : values(label.group(2), ", ")) {
        String[] parts = parameter.split(": ", 2);
        types.add(parts.length == 1 ? Type.ANY : lookUp(TYPES, parts[1]));
      }
      function.setEntryTypes(types);
    }
  }

  private Instruction instruction(Matcher parts) {
    Op op = constant(Op.class, parts.group(2));
    Object attribute = parts.group(3) == null ? null : attribute(op, parts.group(3));
    var instruction =
        new Instruction(op, attribute, operands(parts.group(4)), definitions(parts.group(1)));
    if (parts.group(5) != null) {
      EDGE.matcher(parts.group(5))
          .results()
          .forEach(
              edge ->
                  instruction.edges().add(new Edge(block(edge.group(1)), operands(edge.group(2)))));
    }
    return instruction;
  }

  /** The operation's row says which class its attribute has. */
  private Object attribute(Op op, String text) {
    Class<?> type = op.attribute().type();
    if (type.isEnum()) {
      return constant(type, text);
    }
    return switch (type.getSimpleName()) {
      case "String" -> text;
      case "Boolean" -> Boolean.valueOf(text);
      case "Integer" -> Integer.valueOf(text);
      case "Function" -> lookUp(functions, text);
      case "Global" -> globals.computeIfAbsent(text, Global::new);
      case "Service" -> new Service(text, -1, false);
      case "Cases" -> new Cases(values(text, ", "));
      case "Layout" -> constant(Layout.Plain.class, text);
      case "Shape" -> shape(text);
      case "Guess" -> guess(text);
      default -> throw new IllegalArgumentException("cannot read the attribute of " + op);
    };
  }

  private static Shape shape(String text) {
    Matcher shape = match(SHAPE, text);
    List<String> keys = values(shape.group(2), ", ");
    return shape.group(1).isEmpty() ? new Shape(null, keys) : Shape.particle(shape.group(1), keys);
  }

  private static Guess guess(String text) {
    if (text.startsWith("array of ")) {
      return Guess.of(constant(Layout.Plain.class, text.substring("array of ".length())));
    }
    if (text.startsWith("int")) {
      return Guess.INTEGER;
    } else if (text.equals("no Exception")) {
      return Guess.NO_EXCEPTION;
    }
    return text.endsWith("}") ? Guess.of(shape(text)) : Guess.ofKind(lookUp(KINDS, text));
  }

  private List<Register> definitions(String text) {
    return text == null
        ? List.of()
        : REGISTER.matcher(text).results().map(found -> register(found.group())).toList();
  }

  private List<Value> operands(String text) {
    return text == null
        ? List.of()
        : VALUE.matcher(text).results().map(found -> value(found.group())).toList();
  }

  private Value value(String text) {
    if (text.matches("\".*\"")) {
      return Constant.of(text.substring(1, text.length() - 1));
    }
    if (text.contains("%")) {
      return register(text);
    }
    return Character.isLetter(text.charAt(0))
        ? constant(Constant.Simple.class, text)
        : Constant.of(Double.parseDouble(text));
  }

  private Register register(String text) {
    return registers.computeIfAbsent(
        text, key -> function.newRegister(match(REGISTER, text).group(1)));
  }

  private Block block(String name) {
    return blocks.computeIfAbsent(name, key -> function.newBlock(false));
  }

  private static List<String> values(String text, String separator) {
    return text == null || text.isEmpty() ? List.of() : List.of(text.split(separator, -1));
  }

  private static <T> T constant(Class<T> type, String name) {
    var constants = new HashMap<String, T>();
    for (T each : type.getEnumConstants()) {
      constants.put(((Enum<?>) each).name(), each);
    }
    return lookUp(constants, name.toUpperCase(Locale.ROOT));
  }

  private static <T> T lookUp(Map<String, T> known, String name) {
    if (!known.containsKey(name)) {
      throw new IllegalArgumentException(name + " is not one of " + known.keySet());
    }
    return known.get(name);
  }

  private static Matcher match(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.matches()) {
      throw new IllegalArgumentException("cannot read: " + text);
    }
    return matcher;
  }
}
