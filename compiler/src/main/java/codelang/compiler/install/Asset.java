package codelang.compiler.install;

import codelang.compiler.install.Fields.Form;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.util.List;

/**
 * One file of a module, as a manifest or a lock describes it.
 *
 * @param link the linker flags that go with an archive
 */
record Asset(String name, String sha256, List<String> link) {
  static Asset read(Fields fields) {
    return new Asset(
        fields.word("asset", Form.NAME),
        fields.word("sha256", Form.DIGEST),
        fields.words("link", Form.FLAG));
  }

  /** Returns it as a lock's {@code static_archive}. */
  JsonObject toJson() {
    var json = new JsonObject();
    json.addProperty("asset", name);
    json.addProperty("sha256", sha256);
    json.add("link", new Gson().toJsonTree(link));
    return json;
  }
}
