package codelang.compiler.linkage;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stringtemplate.v4.STErrorListener;
import org.stringtemplate.v4.STGroup;
import org.stringtemplate.v4.STGroupFile;
import org.stringtemplate.v4.misc.STMessage;

/** Renders {@code linkage.stg}, whose templates read the components of records. */
final class Templates implements STErrorListener {
  private final STGroup group =
      new STGroupFile(
          Objects.requireNonNull(Templates.class.getResource("linkage.stg")), "UTF-8", '$', '$');

  Templates() {
    group.setListener(this);
    group.registerModelAdaptor(
        Record.class,
        (interpreter, template, record, property, name) -> {
          try {
            return record.getClass().getDeclaredMethod(name).invoke(record);
          } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
          }
        });
  }

  String unit(LinkTable table, @Nullable Library library) {
    return group.getInstanceOf("unit").add("table", table).add("library", library).render();
  }

  String header(Library library) {
    return group.getInstanceOf("header").add("l", library).render();
  }

  @Override
  public void compileTimeError(STMessage message) {
    internalError(message);
  }

  @Override
  public void runTimeError(STMessage message) {
    internalError(message);
  }

  @Override
  public void IOError(STMessage message) {
    internalError(message);
  }

  @Override
  public void internalError(STMessage message) {
    throw new IllegalStateException(message.toString());
  }
}
