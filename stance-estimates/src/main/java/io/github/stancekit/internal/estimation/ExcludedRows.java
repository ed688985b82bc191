package io.github.stancekit.internal.estimation;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.text.Texts;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a further round must not draw. Those of a sheet are found by their codes. Any other
 * file, such as a model's training rows, may have ids of its own, and is matched by text if it can
 * be.
 */
public final class ExcludedRows {
  private final String corpus;
  private final boolean corpusHasTexts;
  private final ListMultimap<Long, SheetLine> byId = ArrayListMultimap.create();
  private final ListMultimap<String, SheetLine> byText = ArrayListMultimap.create();
  private final Set<SheetLine> unmet = new LinkedHashSet<>();
  private final SheetTexts texts;
  private final BitSet rounds = new BitSet();
  private boolean anyPlain;
  private boolean anyTrained;
  private int excluded;

  /** Messages call the corpus by this name. */
  public ExcludedRows(String corpus, boolean corpusHasTexts) {
    this.corpus = corpus;
    this.corpusHasTexts = corpusHasTexts;
    texts = new SheetTexts(corpus);
  }

  /** Reads a file of rows, which the caller closes. */
  public void read(Table table, @Nullable String idColumn) {
    SheetFile file = new SheetFile(table, table.rows().toList(), idColumn);
    boolean textual = corpusHasTexts && file.text.isPresent() && file.inclusion.isEmpty();
    if (!textual && file.draw.isEmpty()) {
      table.require(file.id.orElse("id"));
    }
    for (Row row : file.rows) {
      if (file.isHeader(row) || (!textual && file.isNote(row))) {
        continue;
      }
      SheetLine line = file.line(row);
      String text = SheetTexts.plain(line.text());
      if (textual && !text.isEmpty()) {
        byText.put(text, line);
      } else {
        byId.put(line.idHash(), line);
      }
      anyPlain |= line.code() == null;
      if (line.code() != null) {
        rounds.set(line.round());
        unmet.add(line);
      }
    }
  }

  /** Takes the next row of the corpus, and tells whether it is excluded or was trained on. */
  public boolean excludes(CorpusRow row) {
    boolean found = false;
    for (SheetLine line :
        byId.isEmpty() ? List.<SheetLine>of() : byId.get(DrawCode.idHash(row.id()))) {
      if (line.fitsTarget(row.target())) {
        found = true;
        unmet.remove(line);
        texts.add(line, row);
      }
    }
    found |=
        !byText.isEmpty()
            && byText.get(SheetTexts.plain(row.text())).stream()
                .anyMatch(l -> l.fitsTarget(row.target()));
    excluded += found ? 1 : 0;
    anyTrained |= row.trained();
    return found || row.trained();
  }

  /** Returns the number of the round to draw, once every row has been seen. */
  public int nextRound() {
    texts.check();
    if (!unmet.isEmpty()) {
      SheetLine line = unmet.iterator().next();
      throw line.row()
          .error(
              corpus
                  + " has no row with the id "
                  + Texts.quote(line.id())
                  + "; exclude only sheets that were drawn from these rows");
    }
    if (excluded == 0 && !(byId.isEmpty() && byText.isEmpty())) {
      throw new BadInputException(
          corpus
              + " has none of the rows to exclude; check their ids, texts and targets (option exclude)");
    }
    if (rounds.nextClearBit(anyPlain || anyTrained ? 1 : 0) < rounds.length()
        || rounds.length() == DrawCode.Round.LIMIT) {
      throw new BadInputException(
          "exclude the sheet of every earlier round, of which there can be "
              + (DrawCode.Round.LIMIT - 1)
              + " (option exclude)");
    }
    return Math.max(rounds.length(), excluded > 0 || anyTrained ? 1 : 0);
  }
}
