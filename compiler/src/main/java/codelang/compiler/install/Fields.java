package codelang.compiler.install;

import codelang.compiler.driver.Failure;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An object in a manifest or a lock. Both come from elsewhere, and their words become paths and
 * linker flags, so each is checked as it is read.
 *
 * @param document what a refusal calls malformed
 */
record Fields(JsonObject json, String document) {
  /** What a word must look like, and how a refusal says so. */
  enum Form {
    TEXT("(?s).*", "a string"),
    NAME("[A-Za-z0-9_][A-Za-z0-9_.+-]*", "a name of letters, digits and _.+- only"),
    DIGEST("[0-9a-fA-F]{64}", "64 hexadecimal digits"),
    FLAG("-l[A-Za-z0-9_][A-Za-z0-9_.+-]*|-pthread", "-l<library> or -pthread");

    private final String pattern;
    private final String description;

    Form(String pattern, String description) {
      this.pattern = pattern;
      this.description = description;
    }
  }

  String word(String key, Form form) {
    return word(key, json.get(key), form);
  }

  private String word(String key, @Nullable JsonElement value, Form form) {
    if (value instanceof JsonPrimitive text
        && text.isString()
        && text.getAsString().matches(form.pattern)) {
      return text.getAsString();
    }
    throw malformed(key, form.description, value);
  }

  /** An absent list is empty. */
  List<String> words(String key, Form form) {
    if (!has(key)) {
      return List.of();
    }
    if (!(json.get(key) instanceof JsonArray array)) {
      throw malformed(key, "an array", json.get(key));
    }
    var words = new ArrayList<String>();
    array.forEach(element -> words.add(word(key, element, form)));
    return words;
  }

  Fields object(String key) {
    if (json.get(key) instanceof JsonObject object) {
      return new Fields(object, document);
    }
    throw malformed(key, "an object", json.get(key));
  }

  Optional<Fields> optionalObject(String key) {
    return has(key) ? Optional.of(object(key)) : Optional.empty();
  }

  /** Refuses anything but a number whose text matches. */
  void requireNumber(String key, String pattern, String description) {
    if (!(json.get(key) instanceof JsonPrimitive number
        && number.isNumber()
        && number.getAsString().matches(pattern))) {
      throw malformed(key, description, json.get(key));
    }
  }

  boolean has(String key) {
    return json.has(key) && !json.get(key).isJsonNull();
  }

  Failure malformed(String reason) {
    return new Failure("error: malformed " + document + ": " + reason);
  }

  private Failure malformed(String key, String expected, @Nullable JsonElement value) {
    String found =
        value == null ? "missing" : value.isJsonPrimitive() ? value.toString() : "something else";
    return malformed("'" + key + "' must be " + expected + ", but is " + found);
  }
}
