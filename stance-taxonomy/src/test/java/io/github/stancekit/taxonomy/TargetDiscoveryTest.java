package io.github.stancekit.taxonomy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.StanceObject;
import io.github.stancekit.data.DatasetReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TargetDiscoveryTest {
  private final KeywordModel model = new KeywordModel("love", "hate");

  /** Each pair of arguments is a count and a text, which a number keeps apart from its copies. */
  private static List<String> corpus(Object... pairs) {
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < pairs.length; i += 2) {
      String text = (String) pairs[i + 1];
      IntStream.range(0, (int) pairs[i]).forEach(n -> texts.add(text + " " + texts.size()));
    }
    return texts;
  }

  private TargetDiscovery discovery() {
    return TargetDiscovery.of(model, KeywordModel.ENCODER);
  }

  private static List<DebatedTarget> find(TargetDiscovery discovery, List<String> texts) {
    return discovery.find(texts.stream().map(Document::of));
  }

  @Test
  void ranksBySidesTakenAndMergesSpellings(@TempDir Path folder) {
    List<String> texts =
        corpus(
            4, "I love the bike lanes.",
            2, "I hate this bike lane.",
            2, "We hate #BikeLanes",
            5, "We love Mara Quillon.",
            3, "I love Mayor Quillon.",
            2, "I love Mara Quilon.",
            30, "The library is open.");
    List<DebatedTarget> found = find(discovery(), texts);
    assertThat(found)
        .map(Object::toString)
        .containsExactly(
            "bike lanes: 8 texts, 4 favor, 4 against",
            "Mara Quillon: 10 texts, 10 favor, 0 against");
    assertThat(found.get(0).examples())
        .hasSize(3)
        .anyMatch(text -> text.contains("love"))
        .anyMatch(text -> text.contains("hate"));
    for (String name : List.of("list.txt", "list.csv")) {
      DebatedTarget.write(found, folder.resolve(name));
      assertThat(DatasetReader.builder().build().readTargets(folder.resolve(name)))
          .map(StanceObject::text)
          .containsExactly("bike lanes", "Mara Quillon");
    }
  }

  @Test
  void aVerdictIsNoTarget() {
    assertThat(find(discovery(), corpus(5, "I hate it: free trade is a disaster.")))
        .map(one -> one.target().text())
        .containsExactly("free trade");
  }

  @Test
  void peopleOfOneSurnameStayApart() {
    assertThat(find(discovery(), corpus(6, "I love Mara Quillon.", 5, "I hate Piet Quillon.")))
        .map(one -> one.target().text())
        .containsExactly("Mara Quillon", "Piet Quillon");
  }

  @Test
  void countsEveryTextOnceAndReadsOnlyASample() {
    List<String> texts = corpus(1500, "I love the tram.", 500, "I hate the tram.");
    texts.addAll(texts.stream().map(text -> "RT @someone: " + text + " https://t.co/x").toList());
    DebatedTarget tram = find(discovery().withSample(800), texts).get(0);
    assertThat(model.asked).hasSize(800);
    assertThat(tram.texts()).isEqualTo(2000);
    assertThat(tram.favor()).isBetween(1400L, 1600L);
    Collections.reverse(texts);
    assertThat(find(discovery().withSample(800), texts).get(0)).hasToString(tram.toString());
  }

  @Test
  void inventsNothing() {
    for (List<String> texts : List.of(corpus(20, "The library is open."), corpus())) {
      assertThatThrownBy(() -> find(discovery(), texts))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("nothing that recurs");
    }
  }
}
