package codelang.compiler.install;

import codelang.compiler.driver.Failure;
import codelang.compiler.install.Fields.Form;
import codelang.compiler.install.Pin.Description;
import codelang.compiler.platform.Platform;
import codelang.loader.Lock;
import codelang.loader.Marker;
import codelang.loader.StrictJson;
import codelang.loader.bundled.BundledModule;
import codelang.loader.bundled.Particle;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** One version of a module for one platform, as its manifest or its bundled contract offers it. */
record Release(Pin pin, Description description) {
  static Release bundled(BundledModule module, String version, String platform, boolean global) {
    String name = module.name();
    var platforms = new ArrayList<>(Platform.LINUXES.stream().map(Platform::name).toList());
    if (Platform.WASM.supports(module)) {
      platforms.add(Platform.WASM.name());
    }
    if (!platforms.contains(platform)) {
      throw noArtifact(name, platform, platforms);
    }
    var marker = new Asset(name + "-" + platform + ".so", Lock.sha256(Marker.of(name)), List.of());
    return new Release(
        new Pin(name, version, Source.BUNDLED, marker, Optional.empty(), global),
        new Description(
            module.particles().stream().map(Particle::className).toList(),
            module.particle("Config").map(Particle::className),
            Optional.empty()));
  }

  /** Reads a manifest's own fields, which {@link #published} then picks from. */
  static Fields manifest(byte[] content) {
    var empty = new Fields(new JsonObject(), "module manifest");
    try {
      return new Fields(StrictJson.object(content), empty.document());
    } catch (JsonParseException e) {
      throw empty.malformed(String.valueOf(e.getMessage()));
    }
  }

  static Release published(Fields manifest, Source source, String platform, boolean global) {
    String name = manifest.word("name", Form.NAME);
    String version = manifest.word("version", Form.NAME);
    manifest.requireNumber("abi_version", "-?\\d+", "an integer");
    Description description = description(manifest);
    Fields platforms = manifest.object("platforms");
    if (!platforms.has(platform)) {
      throw noArtifact(name, platform, platforms.json().keySet());
    }
    Asset asset = Asset.read(platforms.object(platform));
    Optional<Asset> archive = platforms.optionalObject(platform + "-static").map(Asset::read);
    return new Release(
        new Pin(name, version, source, asset, archive, global).checked(manifest), description);
  }

  private static Description description(Fields manifest) {
    manifest.words("vars", Form.TEXT);
    Optional<Fields> capabilities = manifest.optionalObject("capabilities");
    capabilities.ifPresent(known -> known.requireNumber("schema_version", "1", "1"));
    return new Description(
        manifest.words("handlers", Form.TEXT),
        manifest.has("setup") ? Optional.of(manifest.word("setup", Form.TEXT)) : Optional.empty(),
        capabilities.map(Fields::json));
  }

  private static Failure noArtifact(String name, String platform, Collection<String> platforms) {
    String others = platforms.isEmpty() ? "none" : String.join(", ", platforms);
    return new Failure(
        ("error: module '" + name + "' has no artifact for " + platform)
            + (" (it has: " + others.replaceAll("\\p{Cc}", "?") + ")"));
  }
}
