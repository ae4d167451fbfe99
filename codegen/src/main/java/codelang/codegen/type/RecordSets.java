package codelang.codegen.type;

import java.util.ArrayList;
import java.util.List;

/** Unions of lists of records. No record in such a list covers another, and the list is short. */
final class RecordSets {
  /** With more variants of one literal than this, they become one open record. */
  private static final int MOST_VARIANTS = 4;

  /** With more records than this, the rest go into a table. */
  private static final int MOST_RECORDS = 64;

  private RecordSets() {}

  /** The union; the first list itself if the second adds nothing. */
  static List<RecordType> join(List<RecordType> ours, List<RecordType> theirs) {
    if (ours.isEmpty() || ours == theirs) {
      return theirs.isEmpty() ? ours : theirs;
    }
    List<RecordType> all = ours;
    for (int i = 0; i < theirs.size(); i++) {
      all = insert(all, theirs.get(i));
    }
    return all;
  }

  private static List<RecordType> insert(List<RecordType> records, RecordType added) {
    if (records.contains(added)) {
      return records;
    }
    int variants = 0;
    RecordType table = null;
    for (RecordType record : records) {
      if (record.covers(added)) {
        record.absorb(added);
        return records;
      }
      variants += record.origin().equals(added.origin()) ? 1 : 0;
      table = record.isOpen() && record.shape().size() == 0 ? record : table;
    }
    if (variants >= MOST_VARIANTS && !added.isOpen()) {
      return insert(records, added.opened());
    }
    if (records.size() >= MOST_RECORDS && table != null) {
      table.absorb(added);
      return records;
    }
    return with(records, records.size() >= MOST_RECORDS ? added.asTable() : added);
  }

  private static List<RecordType> with(List<RecordType> records, RecordType added) {
    var all = new ArrayList<RecordType>(records.size() + 1);
    for (RecordType record : records) {
      if (added.covers(record)) {
        added.absorb(record);
      } else {
        all.add(record);
      }
    }
    all.add(added);
    return all;
  }
}
