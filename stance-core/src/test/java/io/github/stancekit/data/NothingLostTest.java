package io.github.stancekit.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.Topic;
import io.github.stancekit.testing.ChildJvm;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NothingLostTest {
  private static final DatasetReader REPLIES =
      DatasetReader.builder().target(Topic.of("lanes")).contextColumn("parent").build();
  private static final DatasetReader PLAIN =
      DatasetReader.builder().target(Topic.of("lanes")).build();

  @TempDir Path folder;

  private static Table open(DatasetReader reader, String content) {
    return reader.open(new ByteArrayInputStream(content.getBytes(UTF_8)), "rows");
  }

  private static List<String> contexts(String content) {
    try (var queries = REPLIES.queries(open(REPLIES, content))) {
      return queries.map(query -> query.document().context().orElse("")).toList();
    }
  }

  private static List<String> ids(String content) {
    try (Table table = open(PLAIN, content)) {
      return table.rows().map(PLAIN.mapping(table)::id).toList();
    }
  }

  @Test
  void aParentIsFoundByItsIdInAnyOrder() {
    assertThat(
            contexts("id,parent,text\nc,t1_b,Third\nb,t3_a,Second\na,,First\nd,t1_gone,Fourth\n"))
        .containsExactly("Second", "First", "", "");
    assertThat(contexts("id,parent,text\n1,,First\n2,1.0,Second\n")).containsExactly("", "First");
    assertThat(contexts("id,parent,text\nt3_a,,First\nt1_b,a,Second\n"))
        .containsExactly("", "First");
    assertThat(
            contexts(
                "{\"id\":1,\"parent\":1,\"text\":\"First\"}\n{\"id\":2,\"parent\":1,\"text\":\"Second\"}"))
        .containsExactly("", "First");
  }

  @Test
  void aShortTextIsNoId() {
    assertThat(contexts("id,parent,text\n1,Never.,Why\n2,+1,Yes\n"))
        .containsExactly("Never.", "+1");
    assertThat(contexts("id,parent,text\n1,2,Why\n2,Build them now.,Yes\n"))
        .containsExactly("2", "Build them now.");
    assertThatThrownBy(() -> contexts("comment_id,parent,text\nb,t1_a,Yes\n"))
        .hasMessageContaining("option idColumn");
  }

  @Test
  void anIdAmongTextsIsLookedUp() {
    assertThat(
            contexts("id,parent,text\nc7,Build them now.,Why\nc8,c7,Yes\nc9,Tear them out.,No\n"))
        .containsExactly("Build them now.", "Why", "Tear them out.");
  }

  @Test
  void parentsTakeLittleMemory() throws Exception {
    Path file = folder.resolve("thread.csv");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("id,parent,text\n");
      for (int i = 0; i < 4000; i++) {
        out.write(i + "," + (3999 - i) + "," + i + " word".repeat(4000) + "\n");
      }
    }
    ProcessBuilder java = ChildJvm.of(First.class, file);
    java.command().add(java.command().indexOf(First.class.getName()), "-Xmx64m");
    assertThat(ChildJvm.output(java.start()).lines()).containsExactly("3999 word", "exit 0");
  }

  @Test
  void nestedRepliesFollowTheirParents() {
    String thread =
        """
        {"id":"p","text":"Post","entities":{"hashtags":[{"text":"tag"}]},"replies":[
          {"id":"a","text":"One","replies":[{"id":"b","text":"Two"}]},{"id":"c","text":"Three"}]}""";
    assertThat(ids(thread)).containsExactly("p", "a", "b", "c");
    assertThat(contexts(thread)).containsExactly("", "Post", "One", "Post");
  }

  @Test
  void aMadeUpIdIsNoRealOne() {
    assertThat(ids("id,text\n,a\n1,b\n")).containsExactly("no-id-1", "1");
    String early = "{\"text\":\"a\"}\n".repeat(150);
    assertThat(ids(early + "{\"id\":152,\"text\":\"b\"}\n" + early)).doesNotHaveDuplicates();
    assertThatThrownBy(() -> ids(early + "{\"id\":7,\"text\":\"b\"}"))
        .hasMessageContainingAll("row 151", "give every row an id");
  }

  @Test
  void onlyAColumnThatIsReadMayNotRepeat() throws IOException {
    assertThat(ids("id,note,text,note\n1,x,a,y\n")).containsExactly("1");
    assertThatThrownBy(() -> ids("text,text\na,b\n")).hasMessageContaining("two columns");
    TableOptions join =
        TableOptions.defaults()
            .withJoin(
                Files.writeString(folder.resolve("b.csv"), "id,note,note,side\n1,x,y,left\n"));
    try (Table table =
        Table.open(Files.writeString(folder.resolve("a.csv"), "id,text\n1,a\n"), join)) {
      assertThat(table.rows().map(row -> row.text(3) + row.text("side"))).containsExactly("yleft");
    }
  }

  @Test
  void entitiesAreDecodedAndOtherAmpersandsStay() {
    try (var queries =
        PLAIN.queries(open(PLAIN, "text\nAT&T; won&amp;#39;t &lt;3 R&amp;D; &#x1F6B2; $1\n"))) {
      assertThat(queries.map(query -> query.document().text()))
          .containsExactly("AT&T; won't <3 R&D; \uD83D\uDEB2 $1");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n=1+1", "\u00a0=1+1", "\u200e@cmd", " \n\f-2+3", "\uFF1D1+1", "'\n=1"})
  void aFormulaStaysTextWhateverComesBeforeIt(String cell) {
    assertThat(Formulas.escape(cell)).isEqualTo("'" + cell);
    assertThat(Formulas.unescape("'" + cell)).isEqualTo(cell);
  }

  static final class First {
    private First() {}

    public static void main(String[] file) {
      try (Table table = REPLIES.open(Path.of(file[0]))) {
        System.out.println(
            REPLIES
                .mapping(table)
                .document(table.iterator().next())
                .context()
                .orElseThrow()
                .substring(0, 9));
      }
    }
  }
}
