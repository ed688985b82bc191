package io.github.stancekit.data;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.Query;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.files.Gwsd;
import io.github.stancekit.internal.text.MissingCells;
import io.github.stancekit.internal.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of one table into ids, documents and queries. Made by {@link
 * DatasetReader#mapping}.
 */
public final class RowMapping {

  private final Table table;
  private final ReadingOptions options;
  private final SplitFilter split;
  private final HtmlCells html;
  private final boolean gwsd;
  private final boolean fnc;
  private final String idColumn;
  private final String textColumn;
  private final String titleColumn;
  private final String targetColumn;
  private final StanceObject.@Nullable Type targetType;
  private final @Nullable String contextColumn;
  private final Parents parents;
  private final List<StanceObject> allTargets;
  private final boolean needsPartner;

  RowMapping(Table table, ReadingOptions options) {
    this.table = table;
    this.options = options;
    gwsd = Gwsd.is(table::has);
    fnc = table.has("articleBody") && table.has("Body ID") && !table.has("text");
    boolean list = !options.table().hasHeader() && table.columns().size() == 1;
    idColumn = options.column("id", gwsd ? "guid" : "id");
    textColumn =
        options.column(
            "text",
            gwsd ? "sentence" : fnc ? "articleBody" : list ? table.columns().get(0) : "text");
    titleColumn = options.column("title", "title");
    targetColumn = options.column("target", usualTargetColumn());
    targetType = options.targetType() != null ? options.targetType() : usualTargetType();
    contextColumn = options.columns().get("context");
    table.require(textColumn);
    options.columns().forEach((role, column) -> table.require(column));
    split = new SplitFilter(table, options);
    html = new HtmlCells(table.input);
    parents = table.input.own(new Parents(table, idColumn, this::post));
    StanceObject usual =
        gwsd && options.defaultTarget() == null ? Gwsd.TARGET : options.defaultTarget();
    allTargets =
        !options.targets().isEmpty() || table.has(targetColumn) || usual == null
            ? options.targets()
            : List.of(usual);
    needsPartner =
        table.isJoined(textColumn) || (allTargets.isEmpty() && table.isJoined(targetColumn));
  }

  /** FNC-1 has its own names for the columns. */
  private String usual(String name, String inFnc) {
    return fnc && !table.has(name) && table.has(inFnc) ? inFnc : name;
  }

  /**
   * Where nothing else gives a target, a lone column {@code topic}, {@code claim} or {@code frame}
   * does.
   */
  private String usualTargetColumn() {
    String usual = usual("target", "Headline");
    List<String> typed =
        Stream.of(StanceObject.Type.values()).map(Object::toString).filter(table::has).toList();
    boolean given = table.has(usual) || gwsd || options.defaultTarget() != null;
    return !given && typed.size() == 1 ? typed.get(0) : usual;
  }

  /** The name of a column that the user chose says nothing, as it may hold targets of any type. */
  private StanceObject.@Nullable Type usualTargetType() {
    if (fnc) {
      return StanceObject.Type.CLAIM;
    }
    return options.columns().containsKey("target")
        ? null
        : TargetCells.typeNamed(targetColumn).orElse(null);
  }

  String labelColumn() {
    return options.column("label", usual("label", "Stance"));
  }

  /**
   * GWSD's screening rows were never given a label, a second table may label only some, and a
   * labelled post may carry its replies.
   */
  boolean skipsUnlabelled(Row row) {
    return gwsd || row.nested || (row.isUnmatched() && table.isJoined(labelColumn()));
  }

  /** Tells whether the rows' ids or texts are read from this column. */
  public boolean isIdOrText(String column) {
    return Stream.of(idColumn, textColumn).map(Texts::key).anyMatch(Texts.key(column)::equals);
  }

  /** Refuses the table if its rows would have no target. */
  public void requireTarget() {
    if (allTargets.isEmpty() && !table.has(targetColumn)) {
      throw new BadInputException(
          table.source()
              + ": there is no column "
              + Texts.quote(targetColumn)
              + "; add it, name the column that holds the targets (option targetColumn), or give one topic, claim or frame for all rows");
    }
  }

  /** Returns the one target of all rows, unless there are several or each row names its own. */
  public Optional<StanceObject> onlyTarget() {
    return allTargets.size() == 1 ? Optional.of(allTargets.get(0)) : Optional.empty();
  }

  /**
   * Tells whether a row is in the chosen split and, if its text or target comes from a second
   * table, has a partner there.
   */
  public boolean selects(Row row) {
    if (needsPartner && row.isUnmatched()) {
      table.input.warn("a row with no partner has no text or no target, and is left out");
      return false;
    }
    return split.selects(row);
  }

  boolean holdsOut(Row row) {
    return split.holdsOut(row);
  }

  /** Returns a row's id, or one made from its number, as {@link Table#id} does. */
  public String id(Row row) {
    return table.id(row, idColumn);
  }

  /** Returns a row's title, text and context, and refuses a row with neither title nor text. */
  public Document document(Row row) {
    if (row.find(titleColumn).isEmpty()) {
      row.get(textColumn);
    }
    return findDocument(row)
        .orElseThrow(() -> row.error("its HTML shows no text; fill it in or remove the row"));
  }

  /** Like {@link #document}, but a row with neither text nor title is empty and no error. */
  public Optional<Document> findDocument(Row row) {
    HtmlCells.Page page = html.read(row, string(row, textColumn));
    String own = html.read(row, string(row, titleColumn)).text();
    String title = Texts.isBlank(own) ? page.title() : own;
    if (Texts.isBlank(title) && Texts.isBlank(page.text())) {
      return Optional.empty();
    }
    String context =
        contextColumn == null
            ? ""
            : parents
                .find(row, contextColumn)
                .map(post -> html.read(row, post).text())
                .orElseGet(() -> html.read(row, string(row, contextColumn)).text());
    return Optional.of(row.explain(() -> Document.of(title, page.text()).withContext(context)));
  }

  /** A row as the context of its replies. */
  private String post(Row row) {
    return Texts.strip(row.find(titleColumn).orElse("") + "\n" + row.find(textColumn).orElse(""));
  }

  /** A title may be a number, such as 1984. */
  private String string(Row row, String column) {
    String cell = row.text(column);
    if (MissingCells.isError(cell)) {
      return column.equals(textColumn) ? row.get(column) : "";
    }
    boolean nested = cell.startsWith("{") || cell.startsWith("[");
    if ((!nested && column.equals(titleColumn)) || row.isString(column)) {
      return cell;
    }
    List<String> inside = CellPath.toStrings(column, cell);
    throw row.error(
        "the "
            + column
            + " is not a string but "
            + Texts.quote(cell)
            + (inside.isEmpty()
                ? "; make it one string, or name another column"
                : "; name the field that holds it, such as " + Texts.quote(inside.get(0))));
  }

  /** Returns a row's document with its one target, and refuses a row that has several. */
  public Query query(Row row) {
    List<Query> queries = queries(row);
    if (queries.size() > 1) {
      throw row.error("it has " + queries.size() + " targets; give each its own row");
    }
    return queries.get(0);
  }

  /** Returns a row's document with each of its own targets, or of those given for all rows. */
  public List<Query> queries(Row row) {
    Document document = document(row);
    return Query.each(
        document,
        allTargets.isEmpty() ? TargetCells.read(row, targetColumn, targetType) : allTargets);
  }
}
