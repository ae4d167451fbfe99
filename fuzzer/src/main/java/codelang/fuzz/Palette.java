package codelang.fuzz;

import codelang.fuzz.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The types of one program. They are few, so that variables can be assigned to each other. */
final class Palette {
  private final Dice dice;
  private final UnaryOperator<String> names;
  private final List<Type> types = new ArrayList<>(List.of(Scalar.WHOLE));

  /** {@code names} makes a new name from a stem. */
  Palette(Dice dice, Style.Theme theme, UnaryOperator<String> names) {
    this.dice = dice;
    this.names = names;
    types.add(
        switch (theme) {
          case COMPUTING -> inventForComputing();
          case STATE -> inventState();
          case COLLECTIONS -> inventCollections();
        });
  }

  Type someType() {
    return dice.pickLate(types);
  }

  /** The type that the program is mostly about. */
  Type mainType() {
    return types.get(types.size() - 1);
  }

  /** The records that the main type is made of, innermost first. */
  List<Type> records() {
    return types.stream().filter(t -> t instanceof Type.Struct && !t.equals(mainType())).toList();
  }

  private Type inventForComputing() {
    for (int i = dice.below(3); i > 0; i--) {
      types.add(inventType(dice.below(3)));
    }
    return dice.<Type>choice()
        .or(10, () -> inventCompound(dice.between(1, 3)))
        .or(7, this::inventRecords)
        .or(3, () -> dice.pick(List.of(Scalar.NUMBER, Scalar.TEXT)))
        .get();
  }

  private Type inventCollections() {
    Type collection = inventCollection();
    if (dice.percent(55)) {
      return collection;
    }
    types.add(collection);
    return dice.<Type>choice()
        .or(3, () -> record(collection, inventType(0)))
        .or(1, () -> record(record(collection), inventCollection()))
        .or(1, () -> new Type.Row(collection))
        .or(1, () -> new Type.Table(collection))
        .get();
  }

  private Type inventCollection() {
    return dice.<Type>choice()
        .or(4, () -> new Type.Items(inventType(dice.percent(30) ? 1 : 0)))
        .or(3, () -> Scalar.TEXT)
        .or(3, () -> new Type.Table(inventType(dice.below(2))))
        .get();
  }

  /** Entities in a container, each with a field of several shapes and perhaps lists of its own. */
  private Type inventState() {
    Type item = record(Scalar.WHOLE, inventMixedField());
    types.add(item);
    Type own =
        dice.<Type>choice()
            .or(5, this::inventVariants)
            .or(2, () -> new Type.Maybe(item))
            .or(1, () -> new Type.Either(List.of(Scalar.WHOLE, item)))
            .or(2, () -> item)
            .get();
    Type held =
        dice.<Type>choice()
            .or(3, () -> new Type.Items(item))
            .or(4, () -> new Type.Dictionary(dice.percent(65) ? item : new Type.Items(item)))
            .or(1, () -> new Type.Table(item))
            .or(3, this::inventMixedField)
            .get();
    Type entity = record(inventType(0), own, held);
    types.add(entity);
    Type all =
        dice.<Type>choice()
            .or(3, () -> new Type.Row(entity))
            .or(4, () -> new Type.Dictionary(entity))
            .or(1, () -> new Type.Dictionary(new Type.Dictionary(entity)))
            .or(1, () -> new Type.Table(entity))
            .or(1, () -> new Type.Items(entity))
            .get();
    Type current = all.isArray() ? Scalar.INDEX : Scalar.KEY;
    types.add(1, current);
    return dice.percent(45) ? all : record(current, inventMixedField(), all);
  }

  private Type inventMixedField() {
    return dice.<Type>choice()
        .or(3, () -> new Type.Either(List.of(Scalar.WHOLE, Scalar.WORD)))
        .or(1, () -> new Type.Either(List.of(Scalar.NUMBER, Scalar.TEXT, Scalar.BOOLEAN)))
        .or(1, () -> new Type.Either(List.of(Scalar.WHOLE, new Type.Items(Scalar.WHOLE))))
        .or(2, () -> new Type.Maybe(inventType(0)))
        .or(4, () -> inventType(0))
        .get();
  }

  /** Records of several shapes. One field may be in all of them, with another type in each. */
  private Type inventVariants() {
    String tag = names.apply("f");
    String common = names.apply("f");
    int form = dice.below(3);
    // Then all have the common field in one slot, and it is a Number in all but one.
    boolean isAligned = dice.percent(40);
    var cases = new ArrayList<Type.Struct>();
    for (int i = dice.between(2, 4); i > 0; i--) {
      var fields = new ArrayList<Type.Field>();
      if (form > 0) {
        fields.add(new Type.Field(tag, new Type.Constant(form == 1 ? "" + i : "\"t" + i + "\"")));
      }
      if (isAligned) {
        fields.add(new Type.Field(common, i == 1 ? inventCollection() : Scalar.NUMBER));
      } else if (dice.percent(50)) {
        fields.add(new Type.Field(names.apply("f"), inventType(0)));
      }
      String last = !isAligned && dice.percent(60) ? common : names.apply("f");
      fields.add(new Type.Field(last, dice.percent(25) ? record(Scalar.WHOLE) : inventType(0)));
      cases.add(new Type.Struct(form == 0 ? names.apply("Tag") : "", fields));
    }
    return new Type.Tagged(cases);
  }

  Type record(Type... fields) {
    return new Type.Struct(
        "", Stream.of(fields).map(type -> new Type.Field(names.apply("f"), type)).toList());
  }

  /** An array that can hold its records inline, perhaps inside another container. */
  private Type inventRecords() {
    var fields = new ArrayList<Type.Field>();
    for (int i = dice.percent(92) ? dice.between(1, 4) : dice.between(8, 9); i > 0; i--) {
      Type type =
          dice.<Type>choice()
              .or(5, () -> Scalar.WHOLE)
              .or(6, () -> dice.pick(List.of(Scalar.NUMBER, Scalar.BOOLEAN, Scalar.WORD)))
              .or(2, () -> dice.pick(List.of(Scalar.INDEX, new Type.Maybe(Scalar.WHOLE))))
              .get();
      fields.add(new Type.Field(names.apply("f"), type));
    }
    var record = new Type.Struct(dice.percent(25) ? names.apply("Tag") : "", fields);
    Type array = dice.percent(60) ? new Type.Row(record) : new Type.Items(record);
    types.add(record);
    return dice.<Type>choice()
        .or(8, () -> array)
        .or(1, () -> new Type.Row(array))
        .or(2, () -> new Type.Struct("", List.of(new Type.Field(names.apply("f"), array))))
        .get();
  }

  private Type inventType(int depth) {
    return dice.<Type>choice()
        .or(4, () -> Scalar.WHOLE)
        .or(3, () -> Scalar.NUMBER)
        .or(2, () -> Scalar.TEXT)
        .or(1, () -> Scalar.WORD)
        .or(1, () -> dice.pick(List.of(Scalar.BOOLEAN, Scalar.BOOLEAN, Scalar.INDEX, Scalar.ANY)))
        .or(2, this::someType)
        .or(depth > 0 ? 20 : 0, () -> inventCompound(depth))
        .get();
  }

  private Type inventCompound(int depth) {
    return dice.<Type>choice()
        .or(9, () -> new Type.Row(inventType(depth - 1)))
        .or(3, () -> new Type.Items(inventType(depth - 1)))
        .or(2, () -> new Type.Table(inventType(depth - 1)))
        .or(2, () -> new Type.Maybe(inventType(depth - 1)))
        .or(7, () -> inventStruct(dice.percent(25) ? names.apply("Tag") : "", depth))
        .or(
            1,
            () ->
                new Type.Tagged(
                    List.of(
                        inventStruct(names.apply("Tag"), depth),
                        inventStruct(names.apply("Tag"), 1))))
        .get();
  }

  private Type.Struct inventStruct(String className, int depth) {
    var fields = new ArrayList<Type.Field>();
    for (int i = dice.between(1, 3); i > 0; i--) {
      fields.add(new Type.Field(names.apply("f"), inventType(dice.below(depth))));
    }
    return new Type.Struct(className, fields);
  }
}
