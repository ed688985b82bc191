package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebPageTest {
  private static final String STORY =
      "<h1>Pool to close</h1><p>The council said that <a href='/p'>the pool</a> closes\n in <b>May</b>.</p>"
          + "<script>var a = '<p>no</p>';</script><p>Swimmers don&#39;t agree.</p>";
  private static final String MENU = "<ul><li><a href=/>Home</a><li><a href=/n>Local news</a></ul>";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "STORY",
        "<header>The Daily</header><nav>MENU</nav><main>STORY</main><footer>All rights reserved</footer>",
        "<div>MENU</div><div class='post has-sidebar'>STORY</div><div id=sidebar>Weather: rain</div>",
        "<form><div class=cookie-banner>We use cookies</div>STORY<button>Share</button></form>",
        "<article>STORY<div class='share-bar'>Share this</div><aside>Read more</aside></article><article>Next: a fair</article>",
        "<table><tr><td>MENU</td><td>STORY</td></tr></table><p hidden>Thanks</p><!-- <p>old</p> -->",
        "<div>STORY</div><section id=comments><p>A long comment on why the pool must stay open, longer by far than the story is itself.</p></section>",
        "<p>Today: sun</p><div itemprop=articleBody>STORY</div><div style='display: none'>Sign in</div>"
      })
  void findsTheTitleAndMainText(String body) {
    DocumentText page =
        WebPage.of(
            "<html><head><title>Pool to close | The Daily</title><style>p{}</style></head><body>"
                + body.replace("STORY", STORY).replace("MENU", MENU));
    assertThat(page.title()).isEqualTo("Pool to close");
    assertThat(page.text())
        .isEqualTo("The council said that the pool closes in May.\nSwimmers don't agree.");
  }

  @Test
  void aPageMayLeaveOutItsHtmlAndBodyTags() {
    String page =
        "<!doctype html><title>Pool to close</title><header>The Daily</header>"
            + STORY
            + "<div class=widget-area><h2>Archives</h2></div><div class=site-info>Est. 1900</div>";
    assertThat(WebPage.of(page).text())
        .isEqualTo("The council said that the pool closes in May.\nSwimmers don't agree.");
  }

  @Test
  void aPieceOfAPageKeepsAllItsText() {
    assertThat(WebPage.of("<div><a href=/>Keep the pool</a></div>Yes<br>please").text())
        .isEqualTo("Keep the pool\nYes\nplease");
    assertThat(WebPage.of("1 < 2 &amp; so\non").text()).isEqualTo("1 < 2 & so\non");
  }

  @Test
  void aFolderHasARowForEachTextAndPage(@TempDir Path folder) throws IOException {
    Files.createDirectories(folder.resolve("left/b_files"));
    Files.writeString(folder.resolve("a.md"), "# Caf\u00e9\n", UTF_16);
    Files.writeString(folder.resolve("bad.txt"), "Caf\u00e9", ISO_8859_1);
    Path page =
        Files.writeString(
            folder.resolve("left/b.html"),
            "<meta charset=iso-8859-1><meta property=og:site_name content=Daily><p>Caf\u00e9 \u0093ok\u0094</p>",
            ISO_8859_1);
    for (String other : List.of("left/b_files/ad.html", ".hidden.txt", "photo.png")) {
      Files.writeString(folder.resolve(other), "no");
    }
    try (Table table = Table.open(folder)) {
      List<Row> rows = table.rows().toList();
      assertThat(rows)
          .extracting(row -> row.cells().get(0))
          .containsExactly("a.md", "bad.txt", "left/b.html");
      assertThat(rows.get(0).text("text")).isEqualTo("# Caf\u00e9\n");
      assertThatThrownBy(() -> rows.get(1).text("text"))
          .hasMessageContaining("\"bad.txt\" is not valid UTF-8");
      assertThat(List.of("text", "folder", "outlet").stream().map(rows.get(2)::text))
          .containsExactly("Caf\u00e9 \u201cok\u201d", "left", "Daily");
    }
    try (Table table = Table.open(page)) {
      assertThat(table.rows().map(row -> row.get("id"))).containsExactly("b.html");
    }
  }
}
