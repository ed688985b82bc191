package io.github.stancekit.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.framing.OpinionFrameExtractor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConlluTest {
  private static final String SENTENCE =
      """
      1|Critics|critic|NOUN|_|_|2|nsubj|_|_
      2|claim|claim|VERB|_|VerbForm=Fin|0|root|_|_
      3-4|it's|_|_|_|_|_|_|_|_
      3|it|it|PRON|_|_|5|nsubj|_|_
      4|'s|be|AUX|_|VerbForm=Fin|5|cop|_|_
      5|unsafe|unsafe|ADJ|_|_|2|ccomp|_|SpaceAfter=No
      6|.|.|PUNCT|_|_|2|punct|_|_
      """;

  @TempDir Path folder;

  private List<ParsedDocument> read(String content) throws IOException {
    Path file = Files.writeString(folder.resolve("a.conllu"), content.replace('|', '\t'));
    List<ParsedDocument> documents = new ArrayList<>();
    Conllu.read(file, documents::add);
    return documents;
  }

  @Test
  void rebuildsTheTextAndFeedsExtraction() throws IOException {
    List<ParsedDocument> documents =
        read(
            ("\uFEFF# newdoc id = one\n"
                    + SENTENCE
                    + "\n# newpar\n"
                    + SENTENCE
                    + "\n# newdoc\n# text = Critics  claim it's unsafe.\n"
                    + SENTENCE)
                .replace("\n", "\r\n"));
    assertThat(documents).extracting(ParsedDocument::id).containsExactly("one", "2");
    assertThat(documents)
        .extracting(ParsedDocument::text)
        .containsExactly(
            "Critics claim it's unsafe.\n\nCritics claim it's unsafe.",
            "Critics  claim it's unsafe.");
    assertThat(new OpinionFrameExtractor().extract(documents.get(1)))
        .singleElement()
        .hasToString("Critics | claim | it's unsafe");
  }

  @Test
  void namesTheLineOfAFault() {
    // Found by Jazzer.
    assertThatThrownBy(() -> read("1||it|PRON|PRP|_|0|root|_|_"))
        .hasMessageContaining("line 1: a column is empty");
    assertThatThrownBy(() -> read("a".repeat(9_000_000)))
        .hasMessageContaining("longer than the limit");
    assertThatThrownBy(() -> read("1 Critics critic"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("a.conllu, line 1: CoNLL-U has 10");
    assertThatThrownBy(() -> read(SENTENCE.replace("|0|root", "|5|root")))
        .hasMessageContaining("cycle");
    assertThatThrownBy(() -> read(SENTENCE.replace("|0|root", "|9|root")))
        .hasMessageContaining("outside");
    assertThatThrownBy(() -> read(SENTENCE.replace("|0|root", "|_|_")))
        .hasMessageContaining("line 2: HEAD");
    assertThatThrownBy(() -> read(SENTENCE + SENTENCE)).hasMessageContaining("empty line between");
  }
}
