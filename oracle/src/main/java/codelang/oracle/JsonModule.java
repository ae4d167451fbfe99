package codelang.oracle;

import static codelang.oracle.Value.Null.NULL;

import codelang.oracle.Value.Arr;
import codelang.oracle.Value.Bool;
import codelang.oracle.Value.Num;
import codelang.oracle.Value.Obj;
import codelang.oracle.Value.Str;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;

/** {@code json}, whose Parse gives generated programs packed data of types nobody inferred. */
final class JsonModule {
  private JsonModule() {}

  static Value answer(Request r) {
    if (r.className().equals("Stringify") && !r.particle().has("pretty")) {
      return new Str(Text.json(writable(r.any("value"))));
    }
    if (!r.className().equals("Parse")) {
      throw r.notModelled();
    }
    Request.require(!r.text("text").isBlank());
    try {
      var gson = new GsonBuilder().setStrictness(Strictness.STRICT).create();
      return convert(gson.fromJson(r.text("text"), JsonElement.class));
    } catch (JsonParseException malformed) {
      throw new Request.Bad();
    }
  }

  /** The value without its classes, with 0 for -0 and null for the numbers that JSON lacks. */
  private static Value writable(Value value) {
    if (value instanceof Arr array) {
      return new Arr(array.items().stream().map(JsonModule::writable).toList());
    }
    if (value instanceof Obj object) {
      return new Obj(
          object.entries().stream()
              .filter(entry -> !entry.key().equals(Obj.CLASS))
              .map(entry -> new Value.Entry(entry.key(), writable(entry.value())))
              .toList());
    }
    if (value instanceof Num number) {
      return Double.isFinite(number.value()) ? Request.result(number.value()) : NULL;
    }
    return value;
  }

  private static Value convert(JsonElement json) {
    if (json.isJsonArray()) {
      return new Arr(json.getAsJsonArray().asList().stream().map(JsonModule::convert).toList());
    }
    if (json.isJsonObject()) {
      return new Obj(
          json.getAsJsonObject().entrySet().stream()
              .map(entry -> new Value.Entry(entry.getKey(), convert(entry.getValue())))
              .toList());
    }
    if (!(json instanceof JsonPrimitive scalar)) {
      return NULL;
    }
    if (scalar.isNumber()) {
      return new Num(Request.finite(new Num(scalar.getAsDouble())));
    }
    return scalar.isBoolean() ? new Bool(scalar.getAsBoolean()) : new Str(scalar.getAsString());
  }
}
