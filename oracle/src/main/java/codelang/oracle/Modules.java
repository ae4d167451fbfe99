package codelang.oracle;

import static codelang.oracle.Value.Null.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;

import codelang.oracle.Value.Arr;
import codelang.oracle.Value.Bool;
import codelang.oracle.Value.Entry;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;
import java.util.Map;

/** The recipients other than handlers: {@code core}, and the modelled bundled modules. */
final class Modules {
  /** Stands for the message of a module's Exception, whose wording is free. */
  private static final String FREE_WORDING = "<free wording>";

  private final Map<String, String> environment;
  private final Budget budget;
  private final StringBuilder output = new StringBuilder();

  Modules(Map<String, String> environment, Budget budget) {
    this.environment = environment;
    this.budget = budget;
  }

  String output() {
    if (output.indexOf(FREE_WORDING) >= 0) {
      throw new NoVerdict("the program prints a module's message");
    }
    return output.toString();
  }

  static Value core(String className, Obj particle) {
    return switch (className) {
      case "Length" -> length(particle.get("value"));
      case "Linked" -> result(className, new Bool(false));
      case "Timestamp", "TimezoneOffset" -> throw new NoVerdict("the program reads the clock");
      default -> NULL;
    };
  }

  private static Value length(Value value) {
    if (value instanceof Arr || value instanceof Str) {
      return result("Length", new Num(Parts.size(value)));
    }
    return Obj.exception(
        "core", "Length requires an array or string 'value', found " + value.describe());
  }

  Value answer(String module, String className, Obj particle) {
    var request = new Request(className, particle);
    try {
      return budget.made(
          switch (module) {
            case "console" -> result(className, print(request));
            case "env" -> get(request);
            case "math" -> result(className, MathModule.answer(request));
            case "arrays" -> result(className, CollectionModules.arrays(request, budget));
            case "objects" -> result(className, CollectionModules.objects(request));
            case "strings" -> result(className, CollectionModules.strings(request));
            case "json" -> result(className, JsonModule.answer(request));
            default -> throw new NoVerdict("the module " + module + " is not modelled");
          });
    } catch (Request.Bad bad) {
      return Obj.exception(module, FREE_WORDING);
    }
  }

  private static Value result(String className, Value value) {
    return Obj.particle(className + "Result", new Entry("value", value));
  }

  private Value print(Request request) {
    if (!request.className().equals("Print")) {
      throw request.notModelled();
    }
    String text = printed(request.any("value"));
    output.append(text).append('\n');
    return new Num(text.getBytes(UTF_8).length);
  }

  private static String printed(Value value) {
    if (value instanceof Arr) {
      return "[" + Parts.size(value) + " items]";
    }
    if (value instanceof Obj) {
      return "{" + Parts.size(value) + " fields}";
    }
    return value instanceof Num number ? Text.of(number.value() + 0.0) : Text.of(value);
  }

  /** A variable that is set must hold a plain number, and be asked for with a Number default. */
  private Value get(Request request) {
    if (!request.className().equals("Get")) {
      throw request.notModelled();
    }
    String name = request.text("name");
    Request.require(!name.isEmpty());
    boolean found = environment.containsKey(name);
    Value value =
        found ? new Num(Double.parseDouble(environment.get(name))) : request.any("default");
    return Obj.particle(
        "EnvResult",
        new Entry("name", new Str(name)),
        new Entry("value", value),
        new Entry("found", new Bool(found)));
  }
}
