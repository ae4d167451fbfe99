package codelang.loader;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads locks and manifests. The message of a {@link JsonParseException} is fit for a user. */
public final class StrictJson {
  private StrictJson() {}

  /** Parses a file that holds one object. */
  public static JsonObject object(byte[] content) {
    JsonElement root;
    try {
      String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
      Gson gson = new Gson().newBuilder().setStrictness(Strictness.STRICT).create();
      root = gson.fromJson(text, JsonElement.class);
    } catch (CharacterCodingException e) {
      throw new JsonParseException("it is not UTF-8", e);
    } catch (JsonParseException e) {
      // Gson words a syntax error for programmers who call it; only its position helps a user.
      String place =
          String.valueOf(e.getMessage())
              .replaceFirst("(?s).*?( at line \\d+ column \\d+|$).*", "$1");
      throw new JsonParseException("it is not valid JSON" + place, e);
    }
    return object(root, "the file");
  }

  static JsonObject object(@Nullable JsonElement element, String what) {
    if (element == null || !element.isJsonObject()) {
      throw new JsonParseException(what + " must be a JSON object");
    }
    return element.getAsJsonObject();
  }
}
