package io.github.stancekit.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.Query;
import io.github.stancekit.Topic;
import io.github.stancekit.testing.Trickle;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableLayoutsTest {
  private static final TableOptions USUAL = TableOptions.defaults();

  private static InputStream pipe(String content) {
    return new Trickle(content.getBytes(UTF_8), 1);
  }

  /** In these tests an apostrophe stands for JSON's quotation mark. */
  private static String json(String content) {
    return content.replace('\'', '"');
  }

  private static List<String> column(String content, TableOptions options, String name) {
    try (Table table = Table.open(pipe(content), "f", options, name, "id", "label")) {
      table.require(name);
      return table.rows().map(row -> row.text(name)).toList();
    }
  }

  private static List<Query> queries(String content, DatasetReader.Builder options) {
    DatasetReader reader = options.defaultTarget(Topic.of("t")).build();
    return reader.queries(reader.open(pipe(content), "f")).toList();
  }

  @Test
  void gzipOfSeveralMembersReadsWholeFromASlowPipeAndNeverInPart() throws IOException {
    byte[] packed = Trickle.gzip("{\"text\":\"row\"}\n".repeat(3000).getBytes(UTF_8), 15 * 500);
    assertThat(Table.open(new Trickle(packed, 1), "f", UTF_8).rows()).hasSize(3000);
    for (int kept :
        new int[] {5, packed.length / 6 + 1, packed.length / 6 + 12, packed.length - 1}) {
      Trickle cut = new Trickle(Arrays.copyOf(packed, kept), 1);
      assertThatThrownBy(() -> Table.open(cut, "f", UTF_8).rows().toList())
          .hasMessageContaining("gzip data is cut short");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 12_000})
  void aCellReadsTheSameWhereverItStands(int plain) {
    String before = "0\tThe lanes are fine, as ever.\n".repeat(plain);
    for (List<String> cells :
        List.of(
            List.of("\"Great lanes, says the mayor", "A waste.", "The kerb is only 6\"", "Fine."),
            List.of("\"Great lanes", "The kerb is only 6\""),
            List.of("\"All in marks\"", "\"Safe\" they say"))) {
      String rows = cells.stream().map(cell -> "1\t" + cell + "\n").collect(Collectors.joining());
      assertThat(column("id\ttext\n" + before + rows, USUAL, "text"))
          .hasSize(plain + cells.size())
          .endsWith(cells.toArray(String[]::new));
    }
    assertThat(
            column(
                "id\ttext\n1\t\"All in marks\"\n" + before + "2\t\"Safe\" they say", USUAL, "text"))
        .startsWith("\"All in marks\"");
    assertThat(
            column(
                "id\ttext\n" + before + "1\t\"Two\r\nlines\"\n2\t\"a \"\"b\"\"\"", USUAL, "text"))
        .endsWith("Two\r\nlines", "a \"b\"");
    assertThat(
            column(
                "text\n"
                    + "The lanes are fine as ever.\n".repeat(plain)
                    + "Yes, please\n\"No\" thanks",
                USUAL,
                "text"))
        .endsWith("Yes, please", "\"No\" thanks");
  }

  @Test
  void aQuotedTabFileThatIsCutShortIsRefused() {
    assertThatThrownBy(() -> column("id\ttext\n1\t\"Two\nlines\"\n2\t\"Cut\nsho", USUAL, "text"))
        .hasMessageContainingAll("row 2 (line 4)", "not closed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "```csv\nid,text\n1,a\n```\n",
        "```\r\ntext\r\na\r\n```",
        "```json\n{'data': [\n{'text': 'a'}\n]}\n```\n\n"
      })
  void aBlockPastedFromMarkdownLosesItsFences(String content) {
    assertThat(column(json(content), USUAL, "text")).containsExactly("a");
  }

  @Test
  void aHeaderMayLeaveItsIndexUnnamed() {
    String content = ",ann,bo\n0,agree,agree\n1,disagree,agree\n";
    try (Table table = Table.open(pipe(content), "f", USUAL)) {
      assertThat(table.rows().map(row -> row.text("ann"))).containsExactly("agree", "disagree");
    }
  }

  @Test
  void takesADelimiterAFormatAndNoHeader() {
    assertThat(column("id~text\n1~a, b\n", USUAL.withDelimiter('~'), "text"))
        .containsExactly("a, b");
    assertThat(column("{x},text\n1,a\n", USUAL.withFormat("CSV"), "text")).containsExactly("a");
    assertThat(column("0,1,1\n2,2,\n0,0\n", USUAL.withoutHeader(), "2"))
        .containsExactly("1", "2", "0");
    assertThat(column("0, 1\n2, 2\n", USUAL.withoutHeader(), "1")).containsExactly("0", "2");
    assertThat(column(json("[[1,'a'],[2,'b']]"), USUAL.withoutHeader(), "2"))
        .containsExactly("a", "b");
    assertThat(
            queries(
                "Rip them out, now\nKeep them, I say\n",
                DatasetReader.builder().tableOptions(USUAL.withoutHeader())))
        .extracting(query -> query.document().text())
        .containsExactly("Rip them out, now", "Keep them, I say");
    assertThatThrownBy(() -> column("a", USUAL.withFormat("sav"), "text"))
        .hasMessageContaining("use one of");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id':{'0':'007','1':8},'text':{'0':'a','1':'b'}}",
        "{'text':{'007':'a','8':'b'},'n':{'007':1,'8':null}}",
        "{'0':{'id':'007','text':'a'},'1':{'id':8,'text':'b'}}",
        "{'007':{'text':'a'},'8':{'text':'b'}}",
        "{'columns':['id','text'],'index':[0,1],'data':[['007','a'],[8,'b']]}",
        "{'index':['007',8],'data':[['a'],['b']],'columns':['text']}",
        "{'schema':{'fields':[{'name':'id'},{'name':'text'},{'name':'n'}]},'data':[{'id':'007','text':'a'},{'id':8,'text':'b'}]}",
        "{'id':['007',8],'text':['a','b']}",
        "[['id','text'],['007','a'],[8,'b']]",
        "{'data':[{'id':'007','text':'a'},{'id':8,'text':'b'}],'includes':{'tweets':[{'text':'c'}]}}",
        "{'data':[{'id':'007','text':'a'}]}\n{'meta':{}}\n{'data':[{'id':8,'text':'b'}]}",
        "[{'data':[{'id':'007','text':'a'}]},{'data':[{'id':8,'text':'b'}]}]",
        "{\n'name':'chat',\n'id':5,\n'messages':[{'id':'007','text':'a'},\n{'id':8,'text':'b'}]}",
        "{'response':{'total':2,'results':[{'id':'007','text':'a'},{'id':8,'text':'b'}]}}",
        "{'data':{'id':'007','text':'a'}}\n{'data':{'id':8,'text':'b'}}",
        "{'id':'007',\n 'text':'a'}\n{'id':8,\n 'text':'b'}",
        "{'links':[{'id':1,'text':'c','label':'x'}],'id':'007','text':'a'}\n{'id':8,'text':'b'}"
      })
  void findsTheRowsInJsonAsServicesAndPandasWriteIt(String content) {
    assertThat(column(json(content), USUAL, "text")).containsExactly("a", "b");
    assertThat(
            Table.open(pipe(json(content)), "f", USUAL, "text", "id")
                .rows()
                .map(row -> row.get("id")))
        .containsExactly("007", "8");
  }

  @Test
  void aTableLongerThanAnyRowMayBeIsStillFound() {
    String cell = "\"" + "x".repeat(5000) + "\"";
    String columns =
        IntStream.range(0, 2000)
            .mapToObj(i -> "\"" + i + "\":" + cell)
            .collect(Collectors.joining(","));
    assertThat(column("{\"body\":{" + columns + "},\"text\":{" + columns + "}}", USUAL, "text"))
        .hasSize(2000);
    String rows = ("{\"text\":" + cell + "},").repeat(2000);
    assertThat(column("{\"data\":[" + rows + "],\"users\":[" + rows + "]}", USUAL, "text"))
        .hasSize(2000);
  }

  @Test
  void asksWhichOfTwoListsToRead() {
    String both = json("{'train':[{'text':'a'}],'test':[{'text':'b'}]}");
    assertThatThrownBy(() -> column(both, USUAL, "text"))
        .hasMessageContainingAll("\"train\"", "\"test\"", "option withSheet");
    assertThat(column(both, USUAL.withSheet("test"), "text")).containsExactly("b");
    assertThatThrownBy(() -> column(both, USUAL.withSheet("dev"), "text"))
        .hasMessageContaining("no list under \"dev\"");
    assertThatThrownBy(() -> column(json("{'id':[1,2],'text':['a']}"), USUAL, "text"))
        .hasMessageContaining("differ in length");
  }

  @Test
  void aDottedPathIsAColumn() {
    String post = json("{'uri':'x','record':{'text':'a','urls':[{'to':'u'}]}}\n");
    assertThat(column(post, USUAL, "record.text")).containsExactly("a");
    assertThat(column(post, USUAL, "record.urls[0].to")).containsExactly("u");
    assertThat(column(json("{'uri':'y'}\n").repeat(500) + post, USUAL, "Record.Text"))
        .hasSize(501)
        .endsWith("", "a");
    assertThat(column(json("{'data':[{'text':'a'}]}"), USUAL, "data.text")).containsExactly("a");
    assertThat(column(json("{'data':{'children':[{'data':{'body':'a'}}]}}"), USUAL, "data.body"))
        .containsExactly("a");
    assertThat(column("record.text,id\na,1\n", USUAL, "record.text")).containsExactly("a");
    assertThatThrownBy(() -> column(post, USUAL, "record.body"))
        .hasMessageContainingAll("no column \"record.body\"", "\"record.text\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "['Warming is a ',{'type':'bold','text':'hoax'}]",
        "{'rendered':'a'}",
        "12",
        "true"
      })
  void aTextThatIsNotAStringIsRefused(String value) {
    assertThatThrownBy(
            () -> queries(json("{'id':1,'text':" + value + "}"), DatasetReader.builder()))
        .hasMessageContainingAll("row 1", "is not a string");
    assertThat(queries("{\"title\":1984,\"text\":\"" + value + "\"}", DatasetReader.builder()))
        .hasSize(1);
  }

  @Test
  void aRowMakesAQueryForEachTarget() {
    for (String content :
        List.of(
            json("{'text':'a','target':['solar','coal']}\n{'text':'b','target':'[sic] wind'}"),
            "text,target\na,\"['solar', 'coal']\"\nb,[sic] wind\n")) {
      assertThat(queries(content, DatasetReader.builder()))
          .extracting(query -> query.document().text() + " " + query.target().text())
          .containsExactly("a solar", "a coal", "b [sic] wind");
    }
    assertThat(
            queries(
                "text\na\nb\n",
                DatasetReader.builder().targets(List.of(Topic.of("x"), Topic.of("y")))))
        .extracting(query -> query.document().text() + query.target().text())
        .containsExactly("ax", "ay", "bx", "by");
    assertThatThrownBy(() -> queries(json("{'text':'a','target':[]}"), DatasetReader.builder()))
        .hasMessageContaining("not a text or a list of texts");
    DatasetReader reader = DatasetReader.builder().build();
    assertThatThrownBy(
            () ->
                reader.read(
                    reader.open(
                        pipe(
                            json(
                                "{'text':'a','target':['x','y'],'label':'pro'}\n{'text':'a','target':'x','label':'con'}")),
                        "f")))
        .hasMessageContaining("has 2 targets");
  }

  @Test
  void aReplyCarriesItsParent() {
    String thread = json("{'text':'Exactly!','parent':{'text':'Ban it.'}}\n{'text':'Alone'}");
    assertThat(queries(thread, DatasetReader.builder().contextColumn("parent.text")))
        .extracting(query -> query.document().text() + query.document().context().orElse("-"))
        .containsExactly("Exactly!Ban it.", "Alone-");
  }
}
