package codelang.oracle;

import static codelang.oracle.Value.Null.NULL;
import static java.nio.charset.StandardCharsets.UTF_8;

import codelang.loader.bundled.BundledModules;
import codelang.oracle.Value.Arr;
import codelang.oracle.Value.Bool;
import codelang.oracle.Value.Entry;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;
import java.util.Set;

/** A bundled module that has no state. */
record BundledModule(String name, World world) implements Recipient {
  static final Set<String> MODELLED =
      Set.of("console", "env", "math", "arrays", "objects", "strings", "json", "bytes");

  @Override
  public Value answer(String className, Obj particle) {
    if (new BundledModules().get(name).particle(className).isEmpty()) {
      return NULL;
    }
    var request = new Request(className, particle);
    try {
      return world.budget.made(
          switch (name) {
            case "console" -> result(className, print(request));
            case "env" -> get(request);
            case "math" -> result(className, MathModule.answer(request));
            case "arrays" -> result(className, CollectionModules.arrays(request, world.budget));
            case "objects" -> result(className, CollectionModules.objects(request));
            case "strings" -> result(className, StringsModule.answer(request));
            case "bytes" -> result(className, StringsModule.bytes(request));
            case "json" -> result(className, JsonModule.answer(request));
            default -> throw new NoVerdict("the module " + name + " is not modelled");
          });
    } catch (Request.Bad bad) {
      return Obj.exception(name, World.UNSPECIFIED);
    }
  }

  static Value result(String className, Value value) {
    return Obj.particle(className + "Result", new Entry("value", value));
  }

  private Value print(Request request) {
    if (!request.className().equals("Print")) {
      throw request.notModelled();
    }
    String text = printed(request.any("value"));
    world.print(text);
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
    boolean found = world.environment.containsKey(name);
    Value value =
        found ? new Num(Double.parseDouble(world.environment.get(name))) : request.any("default");
    return Obj.particle(
        "EnvResult",
        new Entry("name", new Str(name)),
        new Entry("value", value),
        new Entry("found", new Bool(found)));
  }
}
