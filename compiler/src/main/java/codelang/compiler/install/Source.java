package codelang.compiler.install;

import codelang.compiler.driver.Failure;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a module comes from, as a lock records it: a release, a manifest's URL, or "bundled". */
record Source(String text) {
  static final Source BUNDLED = new Source("bundled");

  private static final Pattern RELEASE = Pattern.compile("(.*/releases)/tag/([^/]+)/?");

  URI manifest(String module) {
    Matcher release = RELEASE.matcher(text);
    String url =
        release.matches()
            ? release.group(1) + "/download/" + release.group(2) + "/" + module + ".json"
            : text;
    try {
      return new URI(url);
    } catch (URISyntaxException e) {
      throw new Failure("error: failed to fetch '" + url + "': " + e.getReason());
    }
  }

  /** Assets lie beside the manifest. */
  URI asset(String module, Asset asset) {
    return manifest(module).resolve(asset.name());
  }
}
